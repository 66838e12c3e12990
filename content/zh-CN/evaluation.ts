export const evaluation = {
  'eval-file-missing': '没有这个文件。',
  'eval-folder-missing': '没有目录 {folder}。路径从本文件所在目录算起。',
  'eval-held-back-unused': '没有命令运行保留测试。请把它的命令加入 expect.commands。',
  'eval-task-repeated': '有两个任务都叫 {name}。请给其中一个改名。',
  'eval-task-unchecked':
    '无论 agent 做什么，任务 {name} 都会通过。请为它添加 expect：files、absent、contains、lacks、json 或 commands。',
  'eval-task-unknown': '没有任务 {name}。现有任务：{known}。',
};
