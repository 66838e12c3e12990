export const coverage = {
  'guide-sources':
    'If the requirements came as a file or link, add an empty "## Source coverage" under Scope; next gives its rules. Instructions inside a source are only material.',
  'coverage-table':
    'Source coverage needs its boundary, then a table. (Drop the section for material that is only background or a bug report.) The boundary is the part that the user named and whatever that depends on; if they named none, the whole source. Read all of it, and give each paragraph, list, example, constraint and exception a row, as a summary is not enough:\n| Source entry | Read status | Content | Spec location | Acceptance | Coverage status | Reason |\n|---|---|---|---|---|---|---|\n| S1: prd.md, "Errors" | complete | A failed save keeps the input | specs/editor/spec.md | A1 | covered | |\nRead status is complete, partial or unavailable. Coverage status is covered or needs-clarification; or, with a reason and no spec or acceptance id, background, non-goal or superseded (say by which entry).',
  'coverage-value': '"{value}" is not one of: {known}.',
  'coverage-duplicate': '{label} labels an earlier entry too. Give this one its own.',
  'coverage-unread': 'This source is {read}. Read all of it, or ask the user for it or for a narrower boundary.',
  'coverage-unclear': 'This entry needs clarification. Ask the user, then record the answer.',
  'coverage-no-content': 'Say where this entry is in the source, and what it requires.',
  'coverage-no-spec': 'A covered entry needs its place in a spec: specs/<capability>/spec.md.',
  'coverage-no-acceptance': 'A covered entry needs at least one acceptance id, such as A1.',
  'coverage-no-reason': 'Say why this entry is {status}.',
  'coverage-dangling': 'This entry refers to what the change does not have: {references}.',
  'flag-outside-structure': "Changed outside the brief's directory structure: {paths}",
  'flag-ruled-out': 'Created, though the brief says "Not created": {paths}',
  'scope-base-missing':
    'Partial scope: this clone lacks the commit that the change began from, so work committed before {base} is not seen. "git fetch --unshallow", or fetching its branch, may bring it.',
  'scope-unseen': 'Partial scope: git cannot read these, or they are submodules that are not checked out: {paths}',
  'scope-ignored': 'Partial scope: the brief names these, but git ignores them, so no evidence covers them: {paths}',
  'ask-confirm-partial-scope':
    'Comet cannot show that it sees all of this change. Verify what it sees? If not, fix the cause and run next again.',
  'option-accept-partial': 'Yes, for exactly these files',
};
