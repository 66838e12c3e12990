export const hosts = {
  'trust-claude': 'Claude Code：接受目录的信任对话框，“comet init”后重启，并在 /hooks 中确认有 comet-harness。',
};
