export const isolation = {
  'isolation-needs-git':
    'A branch or worktree needs a git repository ({reason}). Make one and commit, or work without isolation.',
  'isolation-needs-commit': 'This repository has no commit to branch from. Commit first, or work without isolation.',
  'isolation-ignored': 'Git ignores this project, so a branch would not hold it. Work without isolation.',
  'isolation-overtaken': 'Another command changed {name} meanwhile, and it stays here. Try again.',
  'branch-exists':
    'The branch {clash} exists, so {branch} cannot be made. Ask the user whether to rename it, pick another name, or work without isolation.',
  'branch-invalid': '"{branch}" is not a name that git allows for a branch.',
  'branch-unmade': 'Git could not make {branch}: {reason}',
  'target-unknown': 'There is no local branch {target} to start from.',
  'worktree-path-alone': '--worktree-path goes with --isolation worktree.',
  'worktree-path-tracked':
    '{folder} would be part of this checkout. Pick a folder outside it, or one that git ignores.',
  'worktree-exists': '{folder} exists. If the change is there, work there; otherwise pick another name.',
  'git-read-only':
    'This writes to .git, which is read-only here. Ask your host for approval to run the same command outside the sandbox.',
  'work-in-branch': 'You are now on the branch {branch}, made from {target}.',
  'work-in-worktree':
    'Work in {folder} (branch {branch}): go there first, since the paths below start there. It holds the last commit, without uncommitted edits or installed dependencies.',
  'change-in-worktree': '{name} has a worktree. Go to {folder} and run "comet status" there.',
  'off-branch':
    '{name} belongs on {bound}, but {current} is checked out. First go back with "git switch {$bound}". Only if the user wants it here, run "comet state rebind {name}".',
  'rebind-branches': 'From {bound} to {current}.',
  'ask-confirm-rebind': 'Carry on with this change on what is checked out now?',
  'naming-needs-isolation': 'Naming a branch or worktree needs --isolation branch or worktree.',
  'since-isolated': '--since takes in the commits of this branch, so it cannot go with --isolation.',
  'since-unknown': '{ref} is no commit that shares history with HEAD. Fetch it, or name another.',
  'help-flag-since': 'Take in what the branch has committed since this ref',
  'help-flag-change-branch': 'The branch to make (default: comet/<name>)',
  'help-flag-target-branch': 'The branch to start from and finish into',
  'help-flag-worktree-path': "The worktree's folder (default: .worktrees/<name>)",
};
