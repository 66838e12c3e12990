classic:
  artifact_layout: <layout> # docs (docs/openspec/) | legacy (openspec/)
  language: en
  context_compression: off # off (hand over every document whole) | beta (specs whole, the rest by hash)
  review_mode: standard # off | standard | thorough
  auto_transition: true # false: stop after each phase
