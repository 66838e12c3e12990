export const install = {
  'describe-comet': '用 Comet 开始或继续本项目的变更，从确认需求到验证归档。用于 /comet，或继续已有的 Comet 变更。',
  'describe-comet-native': '用 Comet 的 Native 工作流（shape、build、verify、archive）开始变更。用于 /comet-native。',
  'describe-verifier': 'Comet 的只读 Verifier，仅在 comet 命令要求时启动。',
  'config-checks': '# 每次判定前由 Comet 亲自运行。可选键：timeout（秒）、cwd、inputs（glob）。',
  'config-kept': '{key} 仍按配置保持为 {value}。如需更改，请编辑该文件后重新运行 init。',
  'file-kept': '此文件与 Comet 写入的不同，已保留。如需 Comet 的版本，删除后重新运行 init。',
  'folder-missing': '{folder} 不是目录。请先创建，或换一个路径。',
  'root-invalid': '--root 必须是项目内的相对路径（如 docs），“{root}”不是。',
  'init-done': '已为 {platforms} 安装 Comet。',
  'init-current': '{platforms} 的 Comet 已是最新。',
  'init-planned': '为 {platforms} 安装将写入以下文件。',
  'init-file': '  {path}',
  'init-no-checks': '没有发现可用的检查。请在 .comet/config.yaml 的 checks 下添加测试命令。',
  'init-next': '在此启动 {platforms} 并输入：/comet <你要做的事>',
  'not-a-block-list':
    'Comet 无法在此文件中添加条目。请把它改为有效的 YAML 列表（每个条目以“- ”开头），再重新运行 init。',
  'not-on-path': 'PATH 中没有 comet-harness。代理调用“comet”，钩子调用“comet-harness”，请全局安装后重新运行 init。',
};
