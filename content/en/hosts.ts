export const hosts = {
  'trust-claude':
    'Claude Code: accept the folder\'s trust dialog, restart after "comet init", and look for comet-harness in /hooks.',
  'trust-codex':
    'Codex: trust the project, then review and trust comet-harness in /hooks. Until then it is skipped silently.',
};
