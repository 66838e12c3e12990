import type { Finding } from '../../engine/finding.ts';
import { boldSectionFindings, type Source, sectionFindings, sectionsOf, writtenBlocks } from './outline.ts';

const SUMMARY = {
  work: ['What was done', '做了什么', 'Work', 'What I did'],
  files: ['Files changed', '改动文件', 'Changed files', 'Files'],
  output: ['Verify output', 'verify 输出', 'Output', '验证结果'],
  selfCheck: ['Self-check', '6 维自查', 'Six-dimension self-check', '自查'],
  boundary: ['Boundary check', '越界检查'],
  method: ['Self-check method', '自检方法', 'Method'],
} as const;

export function summaryFindings(source: Source): Finding[] {
  const blocks = writtenBlocks(source);
  const found = sectionsOf(blocks, SUMMARY);
  return [...boldSectionFindings(source, blocks, SUMMARY, found), ...sectionFindings(source.path, found, SUMMARY)];
}
