export const openspec = {
  'delta-empty':
    'This delta changes nothing. Put "### Requirement: <name>" blocks under "## ADDED Requirements", or MODIFIED, REMOVED or RENAMED.',
  'delta-heading': 'OpenSpec would misread this line. Write it as "{spelling}".',
  'delta-commented': 'OpenSpec acts on this line even inside a comment. Delete it, or take it out of the comment.',
  'delta-fence': 'This code fence is never closed, so it hides the rest of the file. Close it.',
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
};
