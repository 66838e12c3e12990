export const guard = {
  resume: 'Comet：变更 {name} 处于 {phase} 阶段。运行“comet status {name}”查看下一步。',
  'deny-phase':
    'Comet：{name} 处于 {phase} 阶段，用户确认需求后才能写 {path} 等源码。请完成 {folder} 中的文档并运行“comet next {name}”。若是无关的工作，请征询用户是否“comet pause”，或改用另一个 worktree。',
  'deny-drifted':
    'Comet：{name} 处于 {phase} 阶段，但需求在用户确认后有改动。写 {path} 之前请先运行“comet next {name}”。',
  'deny-state-doubted':
    'Comet：{name}（此前处于 {phase} 阶段）的状态文件已损坏或被修改。写 {path} 之前请先运行“comet next {name}”修复。',
  'deny-record': 'Comet：{path} 是 Comet 自己的记录，在 {phase} 及其他阶段都不可写。请用“comet next {name}”推进变更。',
  'deny-stray':
    'Comet：{path} 不是 {name}（{phase} 阶段）的文档。请写 {folder}/brief.md 或 {folder}/specs/<capability>/spec.md。',
  'deny-canonical':
    'Comet：{path} 是正式规格，只能由归档写入。{name} 处于 {phase} 阶段，请把完整的新内容写到 {folder}/specs/<capability>/spec.md。',
  'deny-other-change':
    'Comet：{path} 不属于 {name}（{phase} 阶段）。用“comet next <name>”切换到其他变更，或用“comet new <name>”新建。',
  'deny-setup':
    'Comet：{path} 用于配置守卫和检查，{name} 进行期间（{phase} 阶段）不可写。请用户自行修改，或征得同意后“comet pause”。',
  'deny-unselected': 'Comet：有多个进行中的变更（{names}），尚未选定。请对 {path} 所属的变更运行“comet next <name>”。',
  'deny-verifier-prompt': 'Comet：不能向 {agent} 附加任何说明。提示词必须恰好是：{packet}',
};
