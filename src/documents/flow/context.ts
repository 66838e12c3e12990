import type { Finding } from '../../engine/finding.ts';
import { oneLine } from '../markdown.ts';
import { boldSectionFindings, type Source, sectionFindings, sectionsOf, writtenBlocks } from './outline.ts';

const REQUIRED = { overview: ['Overview', '项目概要', '项目概览'], stack: ['Tech stack', '技术栈'] };

/** `lengths` has the number of lines of each file that the context must draw on. */
export function contextFindings(source: Source, lengths: Record<string, number>): Finding[] {
  const { path } = source;
  const blocks = writtenBlocks(source);
  const said = oneLine(blocks);
  const uncited = Object.entries(lengths).flatMap(([file, length]): Finding[] => {
    const lines = said
      .split(file)
      .slice(1)
      .flatMap((after) => after.match(/^`?[:：]\s*L?(\d+)/)?.[1] ?? [])
      .map(Number);
    const isCited = lines.length > 0 && lines.every((line) => line >= 1 && line <= length);
    return isCited ? [] : [{ id: 'flow-context-uncited', params: { file, length }, path, line: 1 }];
  });
  const found = sectionsOf(blocks, REQUIRED);
  return [
    ...boldSectionFindings(source, blocks, REQUIRED, found),
    ...sectionFindings(path, found, REQUIRED),
    ...uncited,
  ];
}
