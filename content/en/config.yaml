# yaml-language-server: $schema=config.schema.json
schema: comet.project.v1
default_workflow: <default>
workflows: [<workflows>]

native:
  artifact_root: <root>
  language: en
  clarification_mode: batch # batch | sequential
  archive_confirmation: automatic # automatic | required
  max_verify_failures: 5

<classic><flow>verifier:
  runner: auto # auto (the agent that calls Comet) | claude | subagent | command

hook:
  allow_paths: [] # writable in every phase
