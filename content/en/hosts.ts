export const hosts = {
  'trust-claude':
    'Claude Code: accept the folder\'s trust dialog, restart after "comet init", and look for comet-harness in /hooks.',
  'trust-codex':
    'Codex: trust the project, then review and trust comet-harness in /hooks. Until then it is skipped silently.',
  'trust-opencode':
    'OpenCode: restart after "comet init", without --pure, from a shell that has comet-harness on PATH.',
  'trust-dsh':
    'DeepSeek Harness: run "comet init --platform dsh" once on each machine, then restart dsh with comet-harness on PATH.',
  'trust-cursor': 'Cursor: trust the workspace, and look for comet-harness under Hooks in its settings.',
  'trust-windsurf':
    "Windsurf: open the project's top folder and restart. If there is a .devin/hooks.json, copy the entries of .windsurf/hooks.json into it.",
  'trust-kiro': 'Kiro: quit and reopen the IDE (1.0 or newer), or use CLI 3, with comet-harness on PATH.',
  'verifier-elsewhere':
    'The project is in {root}, not in your working directory. Give your tools absolute paths under it.',
  'trust-gemini':
    "Gemini CLI: start it in the project's top folder, trust the folder, accept the comet-verifier agent, and look for comet in /hooks. It needs comet-harness on PATH.",
  'trust-qwen':
    "Qwen Code: start it in the project's top folder, without --safe-mode or --bare, and look for comet-harness in /hooks. It needs comet-harness on PATH.",
  'trust-copilot':
    'GitHub Copilot CLI: trust the project\'s top folder (with -p, pass --trust-folder) and restart after "comet init". It needs comet-harness on PATH.',
  'agent-unsupported': 'Comet cannot evaluate with "{agent}". Choose one of: {known}.',
  'agent-needs-command':
    'The agent "command" needs a program. Give it in the manifest, as command: [program, argument].',
  'agent-needs-provider': 'OpenCode keeps an address for each provider. Name the model as <provider>/<model>.',
  'agent-missing': '{program} is not installed, or not on PATH.',
  'agent-crashed': '{program} stopped without an answer (exit code {code}): {output}',
  'agent-answer-invalid': 'The answer of {program} does not fit the protocol at "{key}": {reason}',
  'agent-no-sandbox':
    '{host} cannot start its sandbox here, and cannot work safely without it. On a machine that you can throw away, set {variable}=1.',
  'agent-settings-invalid': '{path} cannot be read: {reason}',
};
