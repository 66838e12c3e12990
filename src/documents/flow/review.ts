import type { Finding } from '../../engine/finding.ts';
import { hasContent, unclosedFindings } from '../content-rules.ts';
import { type Block, listItems, oneLine, parseMarkdown, withoutBox } from '../markdown.ts';
import { blocksOf, boldSectionFindings, identityFindings, type Source, sectionsOf, writtenBlocks } from './outline.ts';
import { isField, LESSONS, type Remark, remarksIn, saysNothing } from './remarks.ts';

const MOST_NAMED = 40;

/** A tool's output that was pasted into a fence is restated in the list, so only what outnumbers the list is missing. */
function pastedRemarks(blocks: Block[], listed: Remark[]): Remark[] {
  const pasted = blocks
    .filter(({ kind, info }) => kind === 'code' && /^(?:markdown|md)$/i.test(info))
    .flatMap(({ lines, line }) =>
      remarksIn(parseMarkdown(lines.join('\n')), lines.join('\n')).map((each) => ({ ...each, line: each.line + line })),
    );
  return [true, false].flatMap((severity) => {
    const alike = (remarks: Remark[]): Remark[] => remarks.filter(({ isCritical }) => isCritical === severity);
    const open = alike(pasted).filter(({ disposition }) => !disposition);
    return [...alike(pasted).filter(({ disposition }) => disposition), ...open.slice(alike(listed).length)];
  });
}

export function parseReview(
  source: Source,
  name: string,
): { findings: Finding[]; remarks: Remark[]; lessons: string[] } {
  const { path, text } = source;
  const blocks = writtenBlocks(source);
  const listed = remarksIn(blocks, text);
  const remarks = [...listed, ...pastedRemarks(blocks, listed)];
  const sections = sectionsOf(blocks, { lessons: LESSONS });
  const findings = [
    ...identityFindings(path, blocks, name),
    ...unclosedFindings(path, blocks),
    ...boldSectionFindings(source, blocks, { lessons: LESSONS }, sections),
  ];
  const said = blocks.filter((block) => !saysNothing(oneLine([block])) && !isField(oneLine([block])));
  if (!hasContent(said)) findings.push({ id: 'flow-review-empty', path, line: 1 });
  for (const { text, line } of remarks.filter(({ disposition }) => !disposition).slice(0, MOST_NAMED))
    findings.push({ id: 'flow-undisposed', params: { text: text.slice(0, 60) }, path, line });
  const lessons = listItems(blocksOf(sections.get('lessons')))
    .map((item) => withoutBox(oneLine(item)))
    .filter((lesson) => !saysNothing(lesson));
  return { findings, remarks, lessons };
}
