# yaml-language-server: $schema=config.schema.json
schema: comet.project.v1
default_workflow: <default>
workflows: [<workflows>]

native:
  artifact_root: <root>
  language: zh-CN
  clarification_mode: batch # batch | sequential
  archive_confirmation: automatic # automatic | required
  max_verify_failures: 5

<classic><flow>verifier:
  runner: auto # auto（调用 Comet 的代理） | claude | subagent | command

hook:
  allow_paths: [] # 任何阶段都可写的路径
