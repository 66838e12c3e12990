export const evaluation = {
  'eval-file-missing': 'There is no such file.',
  'eval-folder-missing': 'There is no folder {folder}. Its path starts at this file.',
  'eval-held-back-unused': 'Nothing runs the held-back tests. Add their command to expect.commands.',
  'eval-task-repeated': 'Two tasks are named {name}. Rename one.',
  'eval-task-unchecked':
    'Task {name} would pass whatever the agent did. Give it an expect: files, absent, contains, lacks, json or commands.',
  'eval-task-unknown': 'There is no task {name}. The tasks are: {known}.',
};
