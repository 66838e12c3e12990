export const classic = {
  'guide-open-full':
    'Say what to build, before any design or source. Read the code involved, and ask the user one question at a time about whatever is theirs to decide.\nFill in {proposalPath}, {designPath} and {tasksPath}.',
  'guide-open-hotfix':
    'Reproduce the bug and find its root cause before writing any source; if you cannot, tell the user. Fill in {proposalPath} and {tasksPath}.\nOnly if the fix alters a scenario in {canonicalDir}, copy that requirement, edited, into {specsDir}/<capability>/spec.md under "## MODIFIED Requirements".',
  'guide-open-tweak':
    'Read the code involved, then fill in {proposalPath} and {tasksPath}. Ask the user about anything that is theirs to decide.',
  'guide-no-review':
    'Tell the user that only the checks will judge this. For a review too: comet state set {name} review_mode standard',
  'guide-delta':
    'For each capability whose behaviour changes, write {specsDir}/<capability>/spec.md as a delta against {canonicalDir}:\n## ADDED Requirements\n### Requirement: <name>\nThe system SHALL <behaviour>.\n#### Scenario: <name>\n- WHEN <condition>\n- THEN <result>\nUnder "## MODIFIED Requirements", repeat the whole requirement with all its scenarios. Under "## REMOVED Requirements", give its heading and the reason. A new capability starts with "## Purpose".',
  'guide-design':
    'Decide how to build it. Work from {contextPath}, and fill in {designDocPath}. Requirements do not go there: if one is missing or wrong, patch the delta spec.',
  'guide-brainstorm':
    'For each real choice, give the user two or three approaches with their trade-offs and your recommendation, one question at a time. Cover structure, data, errors and tests, and leave out what no requirement needs.',
  'guide-brainstorm-superpowers':
    'Use the Superpowers skill "brainstorming" for this, saving to that path, and come back here before it plans.',
  'guide-plan':
    'First write {planPath}, making its folder if need be: for each task, the files that it touches, its steps, and how it is tested.',
  'guide-plan-written': 'First read the plan, {planPath}.',
  'guide-unconfirmed': 'Before any more source is written, the user must confirm the requirements here.',
  'guide-design-unprepared': 'Run next first: it makes the handoff package and a design document to fill in.',
  'guide-plan-superpowers': 'First use the Superpowers skill "writing-plans", saving the plan as {planPath}.',
  'guide-execute': 'Then work through it in order. If it proves wrong, correct the plan before the code.',
  'guide-execute-superpowers': 'Then use the Superpowers skill "executing-plans". Do not merge or finish the branch.',
  'guide-subagents':
    'You write no source: next hands each task in {tasksPath} to a subagent, in order. To let tasks run side by side, end each with "files: `<path>`, …", and where one needs another, "after: 1.1, 1.2".',
  'guide-tdd': 'Work test-first: a failing test, the least code that passes it, then tidy up.',
  'guide-tdd-superpowers': 'Work test-first, by the Superpowers skill "test-driven-development".',
  'guide-red':
    'Comet must see each task\'s test command fail once: after writing its tests, or all of them, and before the code, run "comet next {name}".',
  'guide-red-done': 'Comet has seen every test command fail, and runs none again until the handoff.',
  'guide-tasks':
    'Do the tasks in {tasksPath}, ticking each box when it is done. When you hand off, Comet runs the checks, which can take minutes: give the command a long timeout.',
  'guide-root-cause':
    'Before that, make sure that the root cause is gone and not just its symptom: add a test that would have caught it, and search for the same fault elsewhere.',
  'guide-escalate':
    'If the work turns out to span modules or to change a schema, a public API or the architecture, ask the user about "comet state transition {name} preset-escalate".',
  'document-empty': 'Fill in this document. Headings, comments and placeholders do not count.',
  'root-cause-missing': 'Under "## Root cause", say why the bug happens.',
  'delta-missing':
    'Write {folder}/specs/<capability>/spec.md. If no behaviour changes, add "skip_specs: true" to {folder}/.openspec.yaml.',
  'tasks-none': 'List the work as tasks: "- [ ] 1.1 what to do".',
  'task-open': 'Finish this task and tick it ({count} open): {text}',
  'plan-missing': 'Write the plan here, or name the one that you wrote with "comet state set <name> plan <path>".',
  'plan-written': 'Plan: {path}',
  'design-written': 'Design: {path}',
  'handoff-drifted':
    'The proposal, design, tasks or specs changed after the handoff package was made. Make it again, and check that the design still fits.',
  'requirement-moved':
    'The requirement "{requirement}" may have changed here since the change began, and archiving would overwrite it. First bring {source} up to date with it.',
  'delta-planned': 'Spec {capability}: {added} added, {modified} modified, {removed} removed, {renamed} renamed',
  'tasks-planned': 'Tasks: {count}',
  'modes-planned':
    'Modes: {build_mode}, {tdd_mode}, {review_mode}, {verify_mode}. To change one: comet state set <name> <field> <value>',
  'mode-build_mode-executing-plans': 'built from a written plan',
  'mode-build_mode-autonomous': 'built from a written plan',
  'mode-build_mode-subagent-driven-development': 'a subagent for each task',
  'mode-build_mode-direct': 'built with no plan',
  'mode-tdd_mode-tdd': 'tests first',
  'mode-tdd_mode-direct': 'tests in any order',
  'mode-review_mode-off': 'no code review',
  'mode-review_mode-standard': 'one code review',
  'mode-review_mode-thorough': 'reviewed from five sides',
  'mode-verify_mode-full': 'every scenario judged',
  'mode-verify_mode-light': 'no scenario judged',
  'review-code':
    'A review of the diff against the proposal and tasks finds no critical or important fault, such as wrong behaviour, a ticked task that is not done, an unhandled error or a missing test. Minor points are risks.',
  'review-architecture':
    'A review for consistency with the architecture finds no critical or important fault. Minor points are risks.',
  'review-performance': 'A review for performance finds no critical or important fault. Minor points are risks.',
  'review-security': 'A review for security finds no critical or important fault. Minor points are risks.',
  'review-maintainability':
    'A review for maintainability finds no critical or important fault. Minor points are risks.',
  'review-design':
    'The delta specs and the code agree with the design document, apart from divergences that it records.',
  'design-drifted': 'The design document and the change disagree: {reason}',
  'divergence-section': '## Implementation Divergence\n\n{reason}',
  'preset-new-capability': 'It adds a capability: {names}',
  'preset-many-files': 'It changes {count} files; a preset is meant for about {limit}.',
  'red-seen': 'Seen failing, as it should: {id} ({run})',
  'red-missed': 'Never seen failing: {id} ({run})',
  'test-first-broken':
    'tdd_mode is tdd. Take the implementation out, run next so that Comet sees these tests fail, put it back and hand off again; or ask the user.',
  'flag-unplanned': 'Changed, but named in no task or plan: {paths}',
  'not-judged': 'No Verifier has judged this change, as review_mode is off. Only the checks stand behind it.',
  'files-in-scope': 'Files: {paths}',
  'documents-edited': 'Documents: {paths}',
  'stopped-failed': 'Verification failed: {ids}',
  'at-unmoved':
    '{name} says that it is archived, but is still in {folder}. "comet cancel {name}" moves it out of the way.',
  'name-reserved': '"{name}" is the name of the archive folder. Pick another.',
  'status-unmanaged':
    '{name} is an OpenSpec change that Comet does not manage. To adopt it: comet new {name} --workflow classic',
  'light-tasks': 'Tasks: all were ticked at the handoff',
  'light-diff': 'Diff: {count} files; all but tests and documents are named in the tasks or the plan',
  'light-build': 'Build: {outcome}',
  'light-build-skipped': 'Build: skipped, as no build check is configured',
  'light-tests': 'Tests: {outcome}',
  'light-tests-skipped': 'Tests: skipped, as no test check is configured',
  'light-audit': 'Dependency audit: {outcome}',
  'light-audit-skipped': 'Dependency audit: skipped, as no audit check is configured',
  'light-review': 'Code review: {outcome}',
  'light-review-skipped': 'Code review: skipped, as review_mode is off',
  'ask-confirm-open':
    'Is this what to build, and may Comet run these checks? If not, edit the documents and run next again.',
  'ask-confirm-design': 'Build it to this design, in these modes? If not, edit the documents and run next again.',
  'ask-confirm-plan': 'Carry out this plan?',
  'ask-confirm-escalation': 'This is larger than a hotfix or tweak is meant for. How should it go on?',
  'ask-confirm-without-red': 'Go on although these tests were never seen to fail?',
  'ask-resolve-design-drift': 'What should be done about the difference?',
  'ask-manual-transition': 'auto_transition is off. Begin {phase}?',
  'option-confirm-branch': 'Yes, on a new branch',
  'option-confirm-worktree': 'Yes, in a new worktree',
  'option-continue': 'Keep it as it is',
  'option-escalate': 'Make it a full change with a design; all work is kept',
  'option-record-divergence': 'Record it in the design document',
  'option-accept-divergence': 'Accept it; the specs are archived as they are',
  'canonical-closed':
    'A canonical spec is closed to you. Ask the user to edit it, or to approve "comet pause" while you do.',
  'flag-tasks-dropped': 'Tasks removed or reworded since they were agreed: {tasks}',
  'worktree-too-late': 'A new worktree would leave this work behind: {paths}. A branch takes it along.',
  'guide-revise':
    'Edit the documents in {changeDir} to say what the user now wants. Source is closed until they confirm.',
  'red-waiting': 'Not yet seen failing: {ids}. Write these tests, then run next without --summary before their code.',
};
