export const limits = {
  'nested-too-deep': '此处嵌套超过 {limit} 层，请减少层级。',
  'too-many-parts': '行、值或标记的数量超过 {limit}，请拆分或缩短。',
  'aliases-too-large': '该文件的别名（*name）展开后过大，或引用了自身。请直接写出取值。',
  'payload-too-large': '钩子的输入超过 {reason}，未作判断。请每次少写一些。',
  'state-too-large': '该变更的状态会大到无法再读取（{reason}），因此保持原样。请拆分该变更。',
};
