export const hosts = {
  'trust-claude':
    'Claude Code: accept the folder\'s trust dialog, restart after "comet init", and look for comet-harness in /hooks.',
};
