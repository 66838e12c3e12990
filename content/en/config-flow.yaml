flow:
  language: en
  branch_prefix: change/
  # context: .specs/CONTEXT.md # the project's context document, or none. Unset, Flow looks for one
