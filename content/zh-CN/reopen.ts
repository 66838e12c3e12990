export const reopen = {
  'help-reopen': '在评审或变基之后修订已归档的变更',
  reopened: '已从 {folder} 和正式规格中取出，再次归档时放回。请按需修订，或直接交接现有文件。',
  'reopen-not-ours': '此变更已取消、由其他工具归档或状态被改过，没有可修订的通过结论。请新建变更。',
  'reopen-folder-taken': '变更需要移回此处，但该目录已存在。请先把它移走。',
  'reopen-spec-adopted': '此文件已换成归档后被改动过的正式规格，其中缺少本变更的以下内容。仍然适用的请放回：\n{text}',
  'reopen-spec-rewritten':
    '此规格在归档后被改动，无法从中取出本变更。请为修订新建变更；或把文件恢复成主分支的版本，重新打开后在变更自己的规格（{source}）里做这些修改。',
};
