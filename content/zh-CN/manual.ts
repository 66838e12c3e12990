export const manual = {
  'item-to-try': '{id} {text}\nVerifier 无法判断：{reason}',
  'artifacts-kept': '可查看（位于变更目录）：{paths}',
  'ask-judge-manual': '请亲自试一下。它们是否成立？',
  'ask-resolve-verifier-blocker': '请亲自试一下，或补上 Verifier 缺少的条件。它们是否成立？',
  'option-pass': '是，全部试过且都成立',
  'option-waive': '不作判断，继续',
  'option-judge': '逐项回答，或发现了问题',
  'results-incomplete':
    '使用 --choose judge 时，--results 须对 {ids} 逐项给出 pass、fail 或 waive，fail 须附说明。其他验收项只能判为 fail。',
  'results-invalid': '“{text}”不是形如“A2=pass; A3=fail: 按钮被截断; A4=waive”且每个 ID 只出现一次的列表。',
  'pass-rejected': '用户否决了通过结论：{reason}',
  'report-by-user': '{result}（由用户判定）',
  'report-waived': '{id} 无人判定：用户已豁免',
  'report-awaits-user': '等待用户试用',
  'help-flag-results': '用户对人工验收项的判定',
  'help-flag-note': '用户给出该回答的理由',
  'judged-by-user': '{id} 由用户判定为 {result}。',
};
