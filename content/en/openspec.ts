export const openspec = {
  'delta-empty':
    'This delta changes nothing. Put "### Requirement: <name>" blocks under "## ADDED Requirements", or MODIFIED, REMOVED or RENAMED.',
  'delta-heading': 'OpenSpec would misread this line. Write it as "{spelling}".',
  'delta-commented': 'OpenSpec acts on this line even inside a comment. Delete it, or take it out of the comment.',
  'delta-outside':
    'This requirement would not be merged. Move it under "## ADDED Requirements" or "## MODIFIED Requirements".',
  'delta-ignored':
    'This text would not reach the spec. Put it in a "### Requirement: <name>" block, or move it to the proposal or design.',
  'delta-rename':
    'Write each rename as two lines, and nothing else here: "- FROM: `### Requirement: <old>`", then "- TO: `### Requirement: <new>`".',
  'delta-placeholder': 'Name this requirement and state it under the heading. Placeholders do not count.',
  'delta-no-scenario': 'Add a "#### Scenario: <title>" to "{name}", saying what happens and when.',
  'delta-drop-unknown':
    'There is no scenario "{scenario}" to drop: the current requirement lacks it, or this block still has it. Fix the title or delete this line.',
  'merge-unknown':
    '{spec} has no requirement "{name}". Copy its name exactly from there, or put a new one under "## ADDED Requirements".',
  'merge-scenario-lost':
    'This block replaces "{name}" whole, so its scenario "{scenario}" would be lost. Copy it in from {spec}. To drop it, or after retitling it, add this line to the block: "Dropped scenario: {scenario}".',
  'merge-text-lost':
    '"{heading}" would be lost with the requirement "{name}" above it. Move it to a "##" section of its own after the requirements.',
  'merge-purpose':
    '{spec} exists and keeps its own Purpose, so this one would be lost. Delete this section, or make the two the same.',
  'merge-retire':
    'This removes the last requirement of {spec}. To delete that spec, add "retire_capabilities: true" to {metadata}.',
  'merge-refused': 'OpenSpec refuses the merge: {reason}',
  'merge-differs':
    "Comet could not merge into this spec and keep its formatting. Report this as a bug; meanwhile, simplify the spec's headings.",
  'openspec-missing': 'The package @fission-ai/openspec, which merges specs, is missing. Install comet-harness again.',
};
