export const ci = {
  'help-ci': "Fail unless the branch's implementation is what was verified",
  'help-flag-base': 'The branch or commit that this one will be merged into',
  'help-flag-rerun-checks': "Run the checks again. This runs the branch's commands",
  'help-flag-min-assurance': 'The weakest assurance to accept, such as host-attested',
  'help-flag-exempt-paths': 'Files that need no verification',
  'help-flag-exempt-authors': 'Names or emails whose commits need no verification',
  'help-flag-summary-file': 'Write a Markdown summary here',

  'ci-no-repository': 'comet ci compares commits, so run it in a git clone. Git says: {reason}',
  'ci-not-committed': 'HEAD does not hold .comet/config.yaml. Commit the project first.',
  'ci-ref-unknown': 'This clone has no commit "{ref}". Check the name, or fetch it (actions/checkout: fetch-depth: 0).',
  'ci-shallow':
    'This shallow clone does not reach where HEAD left {ref}. Run "git fetch --unshallow" (actions/checkout: fetch-depth: 0).',
  'ci-unrelated': 'HEAD and {ref} share no history. Pass --base the branch that this one will be merged into.',
  'ci-config-invalid': 'The config as committed at {ref} cannot be read. Fix it there.',

  'ci-passed': '{head} passes against {ref}. Files verified: {count}. Exempt: {exempt}.',
  'ci-failed': '{head} fails against {ref}. Problems: {count}.',
  'ci-file-unverified': 'In no verified scope.',
  'ci-file-changed':
    'Changed since {name} verified it. Run "comet reopen {name}", or "comet next {name}" if it is active.',
  'ci-file-missing':
    '{name} verified an edit to it that the branch lacks. Commit that edit, or run "comet reopen {name}".',
  'ci-file-check-output':
    'A check of {name} created it, so it was never verified. Remove it from git, or list it in ci.exempt_paths.',
  'ci-file-hidden':
    'Not a document, and in a folder that Comet never verifies. Move it out, or list it in ci.exempt_paths.',
  'ci-file-submodule':
    'This clone lacks the submodule\'s old or new commit. Run "git submodule update --init --recursive", and fetch its full history.',
  'ci-spec-unowned': 'No verified change on the branch names this capability. Edit the spec through a change.',
  'ci-spec-dropped':
    'Lacks text of {ref} that {name} was not written against: {lines}. Restore it, or take the spec from {ref} and run "comet reopen {name}".',
  'ci-spec-conflicted': "Holds git's conflict markers. Settle the conflict.",
  'ci-spec-unapplied': 'Has none of what {name} archived. Restore that text, or run "comet reopen {name}".',
  'ci-assurance-low':
    '{name} passed as {assurance}, below the minimum {minimum}. Run "comet reopen {name}" and verify it with a stronger Verifier.',
  'ci-check-failed': 'Rerun of check {id} ({run}): {status}. Log: {log}\n{excerpt}',
  'ci-remedy-reopen': 'To verify these files as part of {name}, run "comet reopen {name} --since {commit}".',
  'ci-remedy-new': 'To verify committed files in a new change, run "comet new <name> --since {commit}".',

  'ci-change-passed': '{name} has passed, but is not archived yet.',
  'ci-change-unverified': '{name} has no accepted, current pass, so it vouches for nothing. Run "comet next {name}".',
  'ci-change-edited': 'Edited or moved by hand, so {name} vouches for nothing. Restore it from git.',
  'ci-change-imported': 'Another tool wrote it, so {name} vouches for nothing.',
  'ci-change-cancelled': '{name} was cancelled, so it vouches for nothing.',
  'ci-change-unreadable': 'Cannot be read, so {name} vouches for nothing. "comet status {name}" says why.',
  'ci-policy-differs': "The branch's config differs in {keys}. The values at {ref} apply.",
  'ci-policy-default': '{ref} has no Comet config, so the default policy applies.',
  'ci-uncommitted': 'Uncommitted edits are not judged, though a rerun check sees them: {paths}',
  'ci-more': '… and {count} more; --json lists all.',

  'ci-vouches': 'Compared with what {name} verified ({assurance}).',
  'ci-rerun': 'Rerun of {id}: {status}',
  'ci-exempt-path': 'Exempt by path {rule}: {paths}',
  'ci-exempt-author': 'Exempt by author {rule}: {paths}',
  'ci-set-up': "Comet's set-up changed; review it yourself: {paths}",
  'ci-minimum': 'Minimum assurance: {minimum}.',
  'ci-standing-archived': 'Archived ({workflow})',
  'ci-standing-passed': 'Passed, not archived ({workflow})',
  'ci-title-passed': 'Comet: passed',
  'ci-title-failed': 'Comet: failed',
  'ci-title-failures': 'Problems',
  'ci-title-notes': 'Notes',
  'ci-title-exemptions': 'Exemptions used',
  'ci-title-set-up': "Changes to Comet's set-up (not verified)",
  'ci-title-documents': 'Documents (not verified)',
  'ci-title-reruns': 'Checks rerun here',
  'ci-title-verified': 'Verified files',
  'ci-caveat': 'Verdicts are read from state files that the branch itself carries. They catch mistakes, not forgery.',
};
