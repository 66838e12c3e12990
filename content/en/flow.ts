export const flow = {
  'guide-flow-open':
    'Agree what to build before writing source. Read the code involved, reproduce a bug, and ask the user only what that cannot tell you. Then fill in {changePath} and {requirementPath}. Required sections: "Why", "User stories" and "Acceptance criteria".',
  'guide-flow-found':
    "Comet has only this change's documents. next takes it up: the user confirms them, and finished tasks and checks are run again.",
  'guide-flow-design':
    'Fill in {designPath}; only "Tech stack" and "Decisions" are required. Keep the project\'s stack unless the change needs another; if there is a real choice, offer the user the options first. Reuse what exists, and heed {lessonsPath} if it is there. For a user interface, add UI-DESIGN.md beside it.',
  'guide-flow-plan':
    'Split the work in {tasksPath}. A fresh subagent does each task from its block and the documents alone, so make each small and whole, and cover every AC.',
  'guide-flow-together': 'Write both before next, so that the user is asked once, about the design and the commands.',
  'guide-flow-summaries': 'Every task is merged. next names any <task>-SUMMARY.md that lacks a section.',
  'guide-flow-amend': 'Source is open to you. Amend what is needed, then hand off.',
  'guide-flow-review':
    "The tasks' work is now in this checkout, uncommitted; its one commit will be titled with the change's name and --summary. Review it against the ACs and the design, and say in {reviewPath} what you checked and found. In {testPath} only the commands are required. Comet then runs them and has a fresh Verifier judge each AC, so give the next command a long timeout.",
  'guide-flow-fix':
    'To have code changed, add a task such as T-FIX-01 to {tasksPath} first; next then hands it out. Once it is merged, mark its finding [fixed].',
  'flow-context-write':
    'The project has no context file yet. Fill in {contextPath} from its code, briefly; every later change reads it.',
  'flow-context-cite':
    'The project has no context file yet. Fill in {contextPath}, briefly, from its code and from {files}. Cite those as <file>:<line>, and leave them unchanged.',
  'flow-context-read': 'Read {path} first.',
  'flow-context-old':
    'Read {path} first. Its last_intel_scan is missing or over 90 days old, so trust the code where they differ, and tell the user.',
  'flow-context-uncited': 'Say what applies from {file}, citing it as {file}:<line> with lines from 1 to {length}.',
  'flow-no-branch':
    'There is no git commit here, so the change has no branch. Its tasks will need one: ask the user to commit.',
  'flow-unrecorded': 'documents only; "comet status {name}" says how far they go',
  'flow-documents-until': 'The documents first fall short at {node}.',
  'flow-documents-whole':
    'The documents pass every document gate. Approvals, task returns and checks are still to be earned.',
  'flow-section-missing': 'Add a "## {section}" section. Either name will do.',
  'flow-other-change': 'This is marked as belonging to {id}. If it is about {name}, correct its Change ID.',
  'flow-id-taken': 'An earlier criterion is also {id}. Give this one its own number.',
  'flow-no-tasks': 'Add at least one <task id="T01"> … </task> block.',
  'flow-task-id': 'Give this task an id of letters, digits and hyphens, such as id="T01".',
  'flow-task-unclosed': 'End {task} with </task>.',
  'flow-task-field': 'Fill in <{field}> … </{field}> of {task}.',
  'flow-task-parallel': 'The waves mark {task} as [P], but it lacks parallel="true". Make them agree.',
  'flow-task-pending': 'Task {task} is not done.',
  'flow-task-reads': 'Read first: {text}',
  'flow-task-done': 'Done when: {text}',
  'flow-task-manual': 'A person will check: {text}',
  'flow-task-rules':
    'Make no breaking change that DESIGN.md does not list; return --blocked instead. Before you return, check your diff for: hard to follow, ripples widely, repeats knowledge, needlessly complex, tangled dependencies, at odds with the domain.',
  'flow-review-empty': 'Write what you checked and what you found. Comments and placeholders do not count.',
  'flow-undisposed':
    'Mark this finding [fixed], [deferred] or [escalated]: {text}\nIf it is no finding, write it without the bold lead or severity, outside Findings.',
  'flow-no-commands':
    'Under "## Verification commands", put the commands that test this change in a code fence, one a line.',
  'flow-more': '… and {count} more lines in the document',
  'flow-what': 'What: {text}',
  'flow-excluded': 'Out of scope: {text}',
  'flow-stack': 'Stack: {text}',
  'flow-decision': 'Decision: {text}',
  'flow-breaking': 'BREAKING: {text}',
  'flow-finding': 'Finding: {text}',
  'flow-left-open': 'Left open by the review: {text}',
  'ask-confirm-scope':
    'Is this the scope, and may Comet run these checks? If not, edit the documents and run next again.',
  'ask-confirm-stack':
    'Build on this stack and design, with any breaking change and commands shown? If not, edit the documents and run next again.',
  'ask-confirm-commands': 'Go on, and let Comet run these commands? If not, edit the documents and run next again.',
  'ask-confirm-findings': 'The review leaves these open. What should happen?',
  'option-fix-findings': 'Have them fixed',
  'option-accept-findings': 'Go on, and list them in KNOWN-ISSUES.md',
  'flow-summary-fields': '- **Completed（完成时间）**: {at}\n- **Role（AI 角色）**: Dev',
  'flow-summary-work': 'What was done（做了什么）',
  'flow-summary-files': 'Files changed（改动文件）',
  'flow-summary-output': 'Verify output（verify 输出）',
  'flow-summary-self-check': 'Self-check（6 维自查）',
  'flow-summary-boundary': 'Boundary check（越界检查）',
  'flow-summary-method': 'Self-check method（自检方法）',
  'flow-method': 'builtin-quickcheck: the worker read its own diff.',
  'flow-none': 'None',
  'flow-ran': 'Comet ran this at commit {commit}.',
  'flow-ran-red': "Comet ran this at commit {commit}, and saw it fail without the task's source.",
  'flow-ran-again': 'The task was marked done with no return on record. Comet ran this on the files as it found them.',
  'flow-not-run': 'The task has no command to run.',
  'flow-within': 'Comet compared the commit with write_files ({paths}). Files changed: {count}; outside: 0.',
  'flow-within-unknown':
    'Not checked: there is no commit on record. Changed files within write_files ({paths}): {count}.',
  'flow-uat-item': '## {id} · {text}\n\n- **Result**: {result} ({by})\n- **Evidence**: {reason}',
  'flow-issues': 'Open items（遗留清单）',
  'flow-no-issues': 'None（无遗留问题）',
  'flow-lessons-file': '# LESSONS\n\n## Entries（条目区）\n',
  'flow-changelog-table': '| Date | Change | Summary | PR | Lessons |\n|---|---|---|---|---|\n',
  'flow-task-name': 'It is called "{text}".',
  'flow-fix-ordered':
    'The user wants the open findings fixed. Add a task for each, and mark it [fixed] once that is merged. If they change their mind: comet next {name} --choose accept-findings',
  'flow-task-merged': 'Already merged, and so marked done again: {tasks}. For more work, add a task with a new id.',
};
