classic:
  artifact_layout: <layout> # docs（docs/openspec/） | legacy（openspec/）
  language: zh-CN
  context_compression: off # off（完整交接所有文档） | beta（规格完整，其余只给哈希）
  review_mode: standard # off | standard | thorough
  auto_transition: true # false：每个阶段结束后停下
