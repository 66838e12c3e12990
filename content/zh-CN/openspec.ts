export const openspec = {
  'delta-empty':
    '此增量规格没有任何变更。请在“## ADDED Requirements”（或 MODIFIED、REMOVED、RENAMED）下写“### Requirement: <名称>”。',
  'delta-heading': 'OpenSpec 会误读此行，请写成“{spelling}”。',
  'delta-commented': '即使在注释中，OpenSpec 也会处理此行。请删除，或移出注释。',
  'delta-outside': '此需求不会被合并。请移到“## ADDED Requirements”或“## MODIFIED Requirements”下。',
  'delta-ignored': '这段文字不会进入规格。请放进“### Requirement: <名称>”，或移到提案或设计中。',
  'delta-rename':
    '每个重命名写两行，此处不写其他内容：先写“- FROM: `### Requirement: <旧名>`”，再写“- TO: `### Requirement: <新名>`”。',
  'delta-placeholder': '请为此需求命名，并在标题下写明内容，占位内容不算。',
  'delta-no-scenario': '请为“{name}”添加“#### Scenario: <标题>”，写明条件和结果。',
  'delta-drop-unknown': '没有可删除的场景“{scenario}”：现有需求中没有它，或此处仍保留着它。请修正标题，或删除此行。',
  'merge-unknown': '{spec} 中没有需求“{name}”。请从该文件原样复制名称；若是新需求，请放到“## ADDED Requirements”下。',
  'merge-scenario-lost':
    '此处会整体替换“{name}”，其场景“{scenario}”将丢失。请从 {spec} 复制过来。若要删除它，或已改了标题，请在此需求中加一行：“删除场景：{scenario}”。',
  'merge-text-lost': '“{heading}”会随其上方的需求“{name}”一起丢失。请把它移到所有需求之后，单独作为“##”章节。',
  'merge-purpose': '{spec} 已存在且会保留自己的 Purpose，此处的内容会丢失。请删除此节，或使两者一致。',
  'merge-retire': '这会移除 {spec} 的最后一条需求。若要删除该规格，请在 {metadata} 中加入“retire_capabilities: true”。',
  'merge-refused': 'OpenSpec 拒绝合并：{reason}',
  'merge-differs': 'Comet 无法在保留格式的前提下合并此规格。请报告此缺陷；可先简化该规格的标题结构。',
  'openspec-missing': '缺少用于合并规格的 @fission-ai/openspec 包，请重新安装 comet-harness。',
};
