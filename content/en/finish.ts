export const finish = {
  'archive-needs-approval': 'It has passed, and is archived once the user agrees.',
  'ask-finish': "What should happen to {branch}? Comet first commits the change's own files.",
  'finish-by-merge': 'Merge it into {target}',
  'finish-by-push': 'Push it to {remote}',
  'finish-by-pull-request': 'Push it and open a pull request to {target}',
  'finish-by-keep': 'Keep it here',
  'finish-command': "A pull request runs this command from the project's config: {command}",
  'finish-open': '{name} is archived, but {branch} is not finished. On that branch, run "comet next {name}".',
  'finish-open-in': '{name} is archived, but {branch} is not finished. Go to {folder} and run "comet next {name}".',
  'finish-working': 'Finishing {name}',
  'finish-would-commit': 'Would commit: {paths}',
  'finish-would-merge': 'Would merge {branch} into {target}.',
  'finish-would-push': 'Would push {branch} to {remote}.',
  'finish-would-pull-request':
    'Would push {branch} to {remote} and open a pull request to {target}, unless one is open.',
  'finish-would-keep': 'Would keep {branch} here.',
  'finished-merge': '{branch} is merged into {target}.',
  'finished-push': '{branch} is pushed to {remote}.',
  'finished-pull-request': 'The pull request is {url}',
  'finished-keep': 'The change is committed on {branch}, and not merged.',
  'finished-uncommitted': '{branch} is kept as it is. Comet committed nothing.',
  'finish-left': 'Left uncommitted, as no part of the change: {paths}',
  'finish-tidy':
    'To remove the worktree, leave it and run "git worktree remove" on {folder}, then "git branch -d {$branch}".',
  'finish-retry': 'The archive and its pass stand. Put this right and try again, or ask the user for another --finish.',
  'finish-flag-alone': '{flag} goes with {needed}.',
  'finish-not-isolated': 'This change has no branch of its own, so there is nothing to merge.',
  'finish-no-target':
    'There is no local branch to merge {branch} into (its target: {target}). Make it, or merge by hand.',
  'finish-no-branch': 'No branch is checked out, so there is none to push.',
  'finish-no-remote': 'There is no remote to push to. Add one, or among several set remote.pushDefault.',
  'finish-no-base': '{branch} has no other branch to open a pull request to. Push instead.',
  'finish-no-gh': 'A pull request needs gh, or native.finish.pull_request.command in the config.',
  'finish-off-branch': '{name} is finished from its branch. Go to its worktree, or run "git switch {$branch}".',
  'finish-drifted':
    'No longer what was verified: {paths}. Undo the edits, or run "comet reopen {name}" to have them verified.',
  'finish-strays':
    'Committed on this branch, and never verified: {paths}. Revert them, or run "comet reopen {name}{since}".',
  'finish-submodule':
    'Comet does not commit inside a submodule: {paths}. Commit there, then commit the submodule here.',
  'finish-hook-rewrote':
    'Files changed during the commit, most likely by a git hook. The commit is made; nothing is merged or pushed.',
  'finish-target-moved':
    '{target} has changed verified files too: {paths}. Commit with --finish keep, merge {target} into {branch}, then run "comet reopen {name}".',
  'finish-target-dirty':
    'Uncommitted work in {folder} is in the way of the merge: {paths}. Ask the user to commit or stash it.',
  'finish-target-merging': 'Another merge is under way in {folder}. It must be concluded or aborted first.',
  'finish-target-gone': '{target} is checked out in {folder}, which is gone. Run "git worktree prune".',
  'finish-conflict':
    '{branch} conflicts with {target} in {paths}, so the merge is undone. Merge {target} into {branch} and resolve it there.',
  'finish-merge-altered':
    'The merge is made, but {target} now differs from what was verified: {paths}. Tell the user, and run "comet reopen {name}" there.',
  'finish-failed': '"{command}" failed:\n{output}',
  'finish-timed-out': '"{command}" was stopped after {seconds} seconds:\n{output}',
  'finish-unreadable': '"{command}" should have printed {expected}, and printed:\n{output}',
  'help-flag-commit-message': "The message of the finish's commit",
  'help-flag-merge-message': 'Make a merge commit with this message',
};
