export const views = {
  'view-link-outside': '此路径指向项目产物之外，因此未读取。请把文件本身放在这里。',
  'view-unreadable': '无法读取：{cause}',
  'view-specs-unmerged': '它的规格目前无法合并进正式规格，因此没有可显示的差异。',
  'view-unmanaged': 'Comet 没有记录状态的 OpenSpec 变更。',
  'view-write-refused': '守卫当时不允许写入此文件。',
};
