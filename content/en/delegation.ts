export const delegation = {
  'guide-children': 'To split large work among parallel subagents, add an empty children.yaml; next gives its format.',
  'children-format':
    'List the children, or delete this file. Each is built by its own subagent in a worktree, and you write no source.\nschema: comet.native.children.v2\nchildren:\n  - {name: api, summary: Serve the export, covers: [A1], writes: [src/api, test/api], check: npm test -- api}\n  - {name: page, summary: Add the button, covers: [A2], writes: [src/web], depends_on: [api]}\nTogether they cover every acceptance example. "writes" are the only paths that a child may change, and "check" must pass at its commit; both are optional.',
  'children-index':
    '{id} must be as Comet has it (source: {source}, text: {text}). Or delete acceptance_index, which is optional.',
  'children-covers-unknown': '{ids} are not among the {count} acceptance items.',
  'children-aimless': 'Say what {task} is for, in "covers" or "summary".',
  'children-uncovered': 'No child covers {ids}. Add each to the "covers" of one.',
  'children-planned': 'Built by subagents in worktrees: {tasks}',
  'setup-planned': 'Each worktree is set up with: {run}',
  'task-duplicate': 'An earlier task is also called {task}. Give this one its own name.',
  'task-dependency-unknown': '{task} depends on {other}, which is no task here.',
  'task-cycle': 'These tasks wait for each other: {cycle}',
  'task-name-reserved': 'Comet uses the name {task} itself. Pick another.',
  'task-path-invalid': '"{value}" is not a relative path inside the project.',
  'task-share': 'The part that falls to {task}, of an item that several tasks share: {text}',
  'task-review': 'For this task alone ({task}): {text}',
  'task-repair': 'Repair what failed when the whole change was verified, without weakening a test:\n{failures}',
  'task-out': 'Task {task}: {path}',
  'guide-tasks-out':
    'Start one fresh subagent for each task that has no worker yet, or whose worker is gone, all at once, with the prompt "Follow <its path>". Write no source yourself. When they have finished, run next. If you cannot start subagents: comet next {name} --choose direct',
  'guide-tasks-direct': 'Follow each such file yourself, one at a time, and run next after each.',
  'tasks-under-way': 'A task may be under way already: see "git status" and "git log" in its worktree first.',
  'task-to-review': 'To review: {runtime}/tasks/{task}/packet.md',
  'guide-tasks-review':
    'Start the {agent} subagent for each path to review, with that path as its whole prompt. If next then lists one again, pipe its answer to "comet verdict {name} --input -". If you cannot start it: comet next {name} --choose no-verifier',
  'guide-tasks-next': 'Source is written only in tasks: next hands out those that are left, a repair too.',
  'guide-tasks-done': 'Every task is merged. Hand off, or for more work add a task to the plan and run next.',
  'prompt-task': 'Do task {task} of the change {name}, and nothing else. {text}',
  'prompt-again': 'An earlier attempt is in the worktree. It came back:\n{note}',
  'prompt-place':
    'Work in the git worktree {folder}. The requirements, which you only read, are in {documents}. If your host gave you a worktree of its own, first run "git merge {base}" there, and add "--commit HEAD" when you return from it.',
  'prompt-writes': 'You may change only: {paths}',
  'prompt-check': 'Comet will run: {run}',
  'prompt-test-first':
    'Write the test first. Comet will see that this fails without your source and passes with it: {run}',
  'prompt-return':
    'Commit your work, then run this with a long timeout, and put right what it refuses: {command}\nIf you cannot finish, add --blocked "<why>" instead.',
  'review-one-task':
    'This is the review of the one task {task}, whose files are in {folder}. Other tasks may still be missing, so judge only these items, and name the packet in your answer.',
  'review-unusable':
    'The review of {task} gave no usable answer. Run next to try again, or "comet next {name} --choose no-verifier" to merge without it.',
  'task-returned': 'Task {task} is returned. Tell the coordinator, and stop.',
  'task-given-up': 'Task {task} is open again. Tell the coordinator why, and stop.',
  'task-returned-direct': 'Task {task} is returned.',
  'task-given-up-direct': 'Task {task} is open again. Put right what blocked it, or ask the user.',
  'task-returned-before':
    'Task {task} was already returned at {commit}, so this commit is not taken. Tell the coordinator.',
  'task-change-over':
    '{name} is archived or cancelled, so it takes no more work. Leave your commits where they are, and stop.',
  'review-unmatched': 'That answer names no packet that awaits review. Pass on the whole answer, with its "packet".',
  'return-leaves-work': 'The task\'s worktree has commits that this one lacks. Run "git merge {tip}" first.',
  'tasks-need-git':
    'Tasks are done in git worktrees, so this needs a repository with a commit. Ask the user to make one, or in Native or Classic plan the change without delegating it.',
  'integration-moved': 'The merged tasks of earlier work under this name are now on the branch {branch}.',
  'tasks-left-merged': 'Its finished tasks are only on the branch {branch}.',
  'worktrees-left':
    'Worktrees of its tasks are left. Look for unmerged work before removing them or a worktree around them: {folders}',
  'task-refused': 'Task {task} is not returned.',
  'task-not-out': 'No task {task} is with a worker now. Tell the coordinator.',
  'task-plan-changed':
    'The change is not as the user confirmed it. Tell the coordinator to run next, then return {task} again.',
  'return-no-commit': 'There is no commit {commit} in this repository.',
  'return-not-descended': 'The commit does not descend from the task\'s base. Run "git merge {base}" first.',
  'return-uncommitted': "The task's worktree has uncommitted files. Commit or remove them: {paths}",
  'return-empty':
    "The commit changes nothing. Commit your work in the task's worktree, or name its commit with --commit.",
  'return-outside':
    "These are not the task's to change. Put them back as {base} has them, or return --blocked: {paths}",
  'return-never-red':
    'Check {id} never failed: it passes without your source too. Add a test that needs the change. Where tests lie inside source files, commit the failing test first.',
  'task-check-failed': 'Check {id} [{status}]: {run}\n{excerpt}',
  'task-conflict': 'It conflicts with merged work in {paths}. Run "git merge {head}", resolve that, and commit.',
  'task-breaks': 'A check fails once it is merged with the other tasks. Run "git merge {head}" to see that.',
  'task-came-back': '{task} goes back to a worker: {reason}',
  'task-stalled': 'Task {task} has come back {count} times. Last: {note}',
  'task-dropped': '{task} is no longer in the plan. Any work on it stays in {folder}.',
  'task-place-taken': '{folder} or the branch {branch} is left from other work. Ask the user to remove or rename it.',
  'task-branch-clash': 'The branch {clash} exists, so {branch} cannot be made. Ask the user to rename it.',
  'landing-in-the-way':
    'The tasks add files that exist here and that git ignores. Ask the user to move them aside, then run next: {paths}',
  'tasks-open': 'These tasks are not merged yet, so there is nothing to hand off: {tasks}',
  'tasks-lost': 'This clone lacks the branch {branch}, so the tasks that were on it start again.',
  'tasks-integrated': 'Merged the tasks {tasks}.',
  'setup-failed':
    'delegation.setup failed in a new worktree (full log: {log}). Put that right and run next again.\n{excerpt}',
  'worktree-kept': '{folder} is kept, as it holds work that was not merged.',
  'landing-conflicts':
    "The tasks' work conflicts with what changed here meanwhile. Resolve the markers yourself, then hand off: {paths}",
  takeover: 'These files changed here, through no task. If you changed them, undo that and run next: {paths}',
  'ask-confirm-takeover': 'Take these edits into the change, though no worker made them?',
  'ask-confirm-direct':
    'May the agent do the tasks itself, one at a time, instead of fresh subagents? They are checked in the same way. (For every change: delegation.direct: true in the config.)',
  'option-subagents': 'No, use subagents',
  'note-takeover': 'Changed through no task, as the user accepted: {paths}',
  'note-unreviewed': 'Merged without a review of their own, as no Verifier could be had: {tasks}',
  'note-conflicts': 'The coordinator resolved conflicts in: {paths}',
  'deny-coordinator':
    'Comet: {name} is delegated, so {path} is for a worker to write. Run "comet next {name}" and give each task to a subagent.',
  'deny-outside-set':
    'Comet: {path} is outside the files of task {task} ({paths}). If the task needs it, return it with --blocked and say so.',
  'deny-worker-own': "Comet: {path} is Comet's or the coordinator's, and no part of task {task}.",
  'deny-other-worker': 'Comet: {path} is in the worktree of task {task}. Work in your own.',
  'in-task-worktree':
    'This is the worktree of {task}, a task of {name}. A worker runs only the command in .comet/runtime/task.md; the coordinator runs Comet in its own checkout.',
  'running-task-checks': 'Checking task {task}',
  'running-review': 'The Verifier is judging task {task}',
  'running-integration': 'Checking the merge of task {task}',
  'running-setup': 'Setting up the worktree of task {task}',
  'report-tasks': 'Tasks',
  'report-tasks-columns': 'Task|Status|Commit|Review|Times sent back',
  'help-return': "Hand back a delegated task's commit",
  'help-flag-commit': "The commit, if it is not what the task's worktree has checked out",
  'help-flag-blocked': 'Give the task up, saying why',
  'review-ready':
    'Before running next, the coordinator starts the {agent} subagent with this path as its whole prompt: {packet}',
  'task-claim-unearned':
    '{task} is marked done, but its files are unchanged or its check fails, so it goes to a worker.',
  'return-unnoted': 'Say what you did in --summary, and what your self-check found in --self-check.',
  'help-flag-self-check': "What the worker's check of its own diff found (Flow)",
  'help-flag-method': 'How it checked, such as brooks-review (Flow)',
  'task-moved-aside': 'An earlier attempt at {task}, of which there is no record, is now in {folder}.',
};
