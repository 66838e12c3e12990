export const openspec = {
  'delta-empty':
    '此增量规格没有任何变更。请在“## ADDED Requirements”（或 MODIFIED、REMOVED、RENAMED）下写“### Requirement: <名称>”。',
  'delta-heading': 'OpenSpec 会误读此行，请写成“{spelling}”。',
  'delta-commented': '即使在注释中，OpenSpec 也会处理此行。请删除，或移出注释。',
  'delta-fence': '此代码块没有闭合，会遮住文件的其余部分。请闭合。',
  'delta-outside': '此需求不会被合并。请移到“## ADDED Requirements”或“## MODIFIED Requirements”下。',
  'delta-ignored': '这段文字不会进入规格。请放进“### Requirement: <名称>”，或移到提案或设计中。',
  'delta-rename':
    '每个重命名写两行，此处不写其他内容：先写“- FROM: `### Requirement: <旧名>`”，再写“- TO: `### Requirement: <新名>`”。',
  'delta-placeholder': '请为此需求命名，并在标题下写明内容，占位内容不算。',
  'delta-no-scenario': '请为“{name}”添加“#### Scenario: <标题>”，写明条件和结果。',
  'delta-drop-unknown': '没有可删除的场景“{scenario}”：现有需求中没有它，或此处仍保留着它。请修正标题，或删除此行。',
};
