export const hosts = {
  'trust-claude': 'Claude Code：接受目录的信任对话框，“comet init”后重启，并在 /hooks 中确认有 comet-harness。',
  'trust-codex': 'Codex：先信任本项目，再在 /hooks 中审核并信任 comet-harness；在此之前它会被静默跳过。',
};
