export const reopen = {
  'help-reopen': 'Amend an archived change after review or a rebase',
  reopened:
    'Taken out of {folder} and out of the canonical specs, to which archiving returns it. Amend what is needed, or hand off the files as they are.',
  'reopen-not-ours':
    'This change was cancelled, archived by another tool, or its state was edited, so there is no pass to amend. Start a new change.',
  'reopen-folder-taken': 'The change would move back here, but this folder exists. Move it away first.',
  'reopen-spec-adopted':
    'This now holds the canonical spec, which was edited after the archive and lacks these lines of the change. Put back any that still apply:\n{text}',
  'reopen-spec-rewritten':
    "This spec was edited after the archive, so the change cannot be taken out of it. Start a new change for the amendment. Or put the file back as the main branch has it, reopen, and make those edits in the change's own spec ({source}).",
};
