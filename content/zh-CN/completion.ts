export const completion = {
  'help-examples': '示例：',
  'help-completion': '输出命令补全脚本',
};
