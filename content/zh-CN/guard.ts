export const guard = {
  resume: 'Comet：变更 {name} 处于 {phase} 阶段。运行“comet status {name}”查看下一步。',
  'deny-drifted':
    'Comet：{name} 处于 {phase} 阶段，但需求在用户确认后有改动。写 {path} 之前请先运行“comet next {name}”。',
  'deny-state-doubted':
    'Comet：{name}（此前处于 {phase} 阶段）的状态文件已损坏或被修改。写 {path} 之前请先运行“comet next {name}”修复。',
  'deny-record': 'Comet：{path} 是 Comet 自己的记录，在 {phase} 及其他阶段都不可写。请用“comet next {name}”推进变更。',
  'deny-other-change':
    'Comet：{path} 不属于 {name}（{phase} 阶段）。用“comet next <name>”切换到其他变更，或用“comet new <name>”新建。',
  'deny-setup':
    'Comet：{path} 用于配置守卫和检查，{name} 进行期间（{phase} 阶段）不可写。请用户自行修改，或征得同意后“comet pause”。',
  'deny-unselected': 'Comet：有多个进行中的变更（{names}），尚未选定。请对 {path} 所属的变更运行“comet next <name>”。',
  'deny-verifier-prompt': 'Comet：不能向 {agent} 附加任何说明。不要让它继承本对话，提示词必须恰好是：{packet}',
  'deny-verifier': 'Comet：{name} 的 Verifier 只能读取。请按文件现状判定，或以 request_checks 作答。',
  'deny-hook-call': 'Comet：“comet hook”只能由宿主调用。{name} 处于 {phase} 阶段，请运行“comet next {name}”。',
  'deny-too-complex': 'Comet：{name} 进行期间（{phase} 阶段），此命令过长或嵌套过深，无法检查。请拆成更简单的命令。',
  'audit-found':
    'Comet：{name} 处于 {phase} 阶段，这些不可写的文件发生了改动：{paths}。若是你的命令所致，请撤销或告知用户。下一道关卡会交由用户决定。',
  'audit-stale': 'Comet：这些文件在 {name} 交接后发生了改动：{paths}。若不恢复，需要重新交接。',
  'audit-state': 'Comet：{path} 已与 Comet 写入的不一致。请运行“comet next {name}”修复。',
  'deny-stray': 'Comet：{name} 处于 {phase} 阶段，{path} 不是此时可写的文档。{folder} 中可写：{documents}。',
  'deny-canonical':
    'Comet：{path} 是正式规格，只能由归档写入。{name} 处于 {phase} 阶段，请改写 {folder}/specs/<capability>/spec.md。',
  'deny-phase':
    'Comet：{name} 处于 {phase} 阶段，需求确定并进入 build 后才能写 {path} 等源码。请完成文档并运行“comet next {name}”。若是无关的工作，请征询用户是否“comet pause”，或改用另一个 worktree。',
  'deny-unreadable': 'Comet：无法读取当前变更（{reason}），因此不能写 {path}。请运行“comet status”并修复其指出的问题。',
};
