export const views = {
  'view-link-outside': "This leads outside the project's artifacts, so it was not read. Put the file itself here.",
  'view-unreadable': 'This could not be read: {cause}',
  'view-specs-unmerged':
    'Its specs cannot be merged into the canonical ones as they stand, so there is no diff to show.',
  'view-unmanaged': 'An OpenSpec change that Comet has no state for.',
  'view-write-refused': 'The guard did not allow this file to be written at that point.',
};
