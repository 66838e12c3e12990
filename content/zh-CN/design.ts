export const design = {
  'package-whole': '以下是变更文档的副本。如需修改，请编辑源文件；本文件会重新生成。',
  'package-specs-only': '以下是变更规格的副本，其余源文件请按需打开。如需修改，请编辑源文件；本文件会重新生成。',
  'package-no-specs': '此变更没有规格，请阅读上面的源文件。',
  'design-doc-front-matter':
    '请在文件开头写 front matter：一行“---”，然后是“comet_change: {change}”“role: technical-design”“canonical_spec: openspec”，再一行“---”。',
  'design-doc-empty': '请写出设计内容，只有标题和占位符不算。',
  'design-doc-requirement':
    '需求应写在规格里，才会被验证和归档。请把它作为规格补丁移到变更的 specs/<capability>/spec.md。',
};
