export const platforms = {
  'trust-no-hook': '{host}: Comet has no hook there, so a write out of turn is caught at the next gate, not refused.',
  'custom-platform-name':
    '"{name}" cannot name an agent. Give its own folder without the dot, in lower-case letters, digits and hyphens.',
  'trust-restart': "{host}: restart it in the project's top folder, with comet-harness on PATH.",
  'trust-review': '{host}: review and accept comet-harness in /hooks. It needs comet-harness on PATH.',
  'trust-trae': '{host}: trust the folder, then switch on the hooks in its settings. It needs comet-harness on PATH.',
  'trust-zcode':
    '{host}: run "zcode hooks trust review", check that hooks.enabled is true, and start a new conversation. It needs comet-harness on PATH.',
  'trust-grok':
    '{host}: trust the folder with /hooks-trust, and look for comet-harness in /hooks. It needs comet-harness on PATH.',
  'trust-amazon-q':
    '{host}: start it with "q chat --agent comet", since only that agent has the hook. It needs comet-harness on PATH.',
  'skill-no-front-matter': 'A skill starts with YAML between two "---" lines, which gives its name and description.',
  'skill-field-unknown': '"{key}" is not a field of the Agent Skills specification. Move it under "metadata".',
  'skill-field-length': '"{key}" must have 1 to {most} characters.',
  'skill-name-form': 'The name "{name}" must be lower-case letters and digits, with single hyphens between them.',
  'skill-name-folder': 'The name "{name}" must be that of the skill\'s folder, "{folder}".',
  'skill-too-long': 'The skill has over {most} lines, all of which an agent loads. Move detail to files beside it.',
};
