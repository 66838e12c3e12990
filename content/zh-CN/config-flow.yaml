flow:
  language: zh-CN
  branch_prefix: change/
  # context: .specs/CONTEXT.md # 项目上下文文档，或 none。不设置时由 Flow 查找
