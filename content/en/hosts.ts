export const hosts = {
  'trust-claude':
    'Claude Code: accept the folder\'s trust dialog, restart after "comet init", and look for comet-harness in /hooks.',
  'trust-codex':
    'Codex: trust the project, then review and trust comet-harness in /hooks. Until then it is skipped silently.',
  'trust-opencode':
    'OpenCode: restart after "comet init", without --pure, from a shell that has comet-harness on PATH.',
  'trust-dsh':
    'DeepSeek Harness: run "comet init --platform dsh" once on each machine, then restart dsh with comet-harness on PATH.',
};
