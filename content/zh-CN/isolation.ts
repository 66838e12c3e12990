export const isolation = {
  'isolation-needs-git': '分支或 worktree 需要 git 仓库（{reason}）。请先创建仓库并提交，或不使用隔离。',
  'isolation-needs-commit': '仓库还没有提交，无法创建分支。请先提交，或不使用隔离。',
  'isolation-ignored': 'git 忽略了此项目，分支不会包含它。请不使用隔离。',
  'isolation-overtaken': '另一条命令同时修改了 {name}，它仍留在此处。请重试。',
  'branch-exists': '分支 {clash} 已存在，无法创建 {branch}。请询问用户：重命名该分支、换一个名称，还是不使用隔离。',
  'branch-invalid': '“{branch}”不是 git 允许的分支名。',
  'branch-unmade': 'git 无法创建 {branch}：{reason}',
  'target-unknown': '没有可作为起点的本地分支 {target}。',
  'worktree-path-alone': '--worktree-path 须与 --isolation worktree 一起使用。',
  'worktree-path-tracked': '{folder} 会成为当前检出的一部分。请选择其外的目录，或被 git 忽略的目录。',
  'worktree-exists': '{folder} 已存在。若变更就在其中，请到那里继续；否则请换一个名称。',
  'git-read-only': '此操作要写入 .git，但它在这里是只读的。请向宿主申请批准，在沙箱外运行同一条命令。',
  'work-in-branch': '已切换到分支 {branch}。',
  'work-in-worktree':
    '请在 {folder}（分支 {branch}）中工作：先进入该目录，下文路径都以它为起点。其中是最近一次提交的内容，不含未提交的改动和已安装的依赖。',
  'change-in-worktree': '{name} 有自己的 worktree。请进入 {folder} 并运行“comet status”。',
  'off-branch':
    '{name} 属于分支 {bound}，但当前检出的是 {current}。请用“git switch {bound}”切回；若用户想在这里继续，请运行“comet state rebind {name}”。',
  'rebind-branches': '从 {bound} 改为 {current}。',
  'ask-confirm-rebind': '是否在当前检出的位置继续此变更？',
};
