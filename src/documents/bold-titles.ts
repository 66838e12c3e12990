import type { Finding } from '../engine/finding.ts';
import { plainText } from './line-ends.ts';
import { type Block, oneLine } from './markdown.ts';
import { titleKey } from './sections.ts';

/** The level of a heading that was typed as a line in bold: below every real one. */
export const BOLD = 7;
/** A gloss in brackets or a colon may stand after the bold. */
const BOLD_LINE = /^(\s*)(\*\*|__)(?:(?!\2).)+\2(?:\s*[(（][^()（）]*[)）])?[^\p{L}\p{N}]*$/u;

/** The blocks, with each line in bold that `isTitle` picks as the heading that it was meant for. */
export function withBoldHeadings(
  source: string,
  blocks: readonly Block[],
  isTitle: (heading: Block) => boolean,
  level = BOLD,
): Block[] {
  const typed = plainText(source).split('\n');
  return blocks.flatMap((block) => {
    if (block.kind !== 'paragraph') return block;
    const parts: Block[] = [];
    let { item } = block;
    for (const [offset, text] of block.lines.entries()) {
      const line = block.line + offset;
      const indent = typed[line - 1]?.match(BOLD_LINE)?.[1];
      // Markdown takes a line straight after a list for more of its last item, though it is not indented.
      const isBold = indent === '' || (indent !== undefined && item === null);
      const heading: Block | false = isBold && {
        ...block,
        kind: 'heading',
        level,
        item: null,
        line,
        lines: [text],
      };
      const last = parts.at(-1);
      if (heading && isTitle(heading)) {
        parts.push(heading);
        item = null;
      } else if (last && !last.level) last.lines.push(text);
      else parts.push({ ...block, item, line, lines: [text] });
    }
    return parts;
  });
}

/**
 * A line in bold that names a section which was not `found` was meant as its heading, and would pass for prose.
 * `namesOf` gives the names that a reader sees in a heading.
 */
export function boldTitleFindings(
  { path, text }: { path: string; text: string },
  blocks: readonly Block[],
  titles: Record<string, readonly string[]>,
  found: ReadonlyMap<string, unknown>,
  namesOf = (heading: Block): string[] => [oneLine([heading])],
): Finding[] {
  const keys = new Set(Object.entries(titles).flatMap(([key, names]) => (found.has(key) ? [] : names.map(titleKey))));
  if (!keys.size) return [];
  return withBoldHeadings(text, blocks, (heading) => namesOf(heading).some((name) => keys.has(titleKey(name)))).flatMap(
    ({ level, line, lines: [title = ''] }) =>
      level === BOLD ? { id: 'heading-bold', params: { title }, path, line } : [],
  );
}
