import type { Finding } from '../../engine/finding.ts';
import { boldTitleFindings } from '../bold-titles.ts';
import { hasContent } from '../content-rules.ts';
import { type Block, oneLine, parseMarkdown } from '../markdown.ts';
import { findSections, type Section, titleKey } from '../sections.ts';

export interface Source {
  path: string;
  text: string;
  /** The project's own template for it. What is still as the template has it counts as unwritten. */
  template?: string | null;
}

const NOTHING =
  /^\P{L}*(?:none|nothing(?: found)?|n\/a|no (?:\w+ )?(?:findings?|issues?|changes?|migrations?)(?: found)?|(?:暂?无|没有)(?: ?[a-z]+ ?)?(?:级?(?:问题|发现|项)|破坏性变更|迁移)?|不适用)\P{L}*$/iu;

/** Whether all that the text says is that there is nothing to say. */
export const isNothing = (text: string): boolean => NOTHING.test(text);

/** A document's blocks without the lines that its template supplied. Headings stay. */
export function writtenBlocks({ text, template }: Source): Block[] {
  // Comet fills in the change's name and the date when it copies a template.
  const bare = (line: string): string => line.replace(/(?<=\.specs\/)[^/]+|<YYYY-MM-DD>|\d{4}-\d\d-\d\d/g, '');
  const supplied = new Set(parseMarkdown(template ?? '').flatMap(({ lines }) => lines.map(bare)));
  return parseMarkdown(text).flatMap((block) => {
    if (block.kind === 'heading' || !supplied.size) return block;
    const lines = block.lines.filter((line) => !supplied.has(bare(line)));
    return lines.length ? { ...block, lines } : [];
  });
}

/** These documents give a heading two names, as in "Why（为什么做）" or "Why · the reason". Either will do. */
function namesOf(heading: Block): string[] {
  const whole = oneLine([heading]).normalize('NFKC');
  return [whole, ...whole.split(/[()·:|]| [-—–/] /)].filter((name) => name.trim());
}

/** A test for headings that have one of these names. */
export function titled(titles: readonly string[]): (heading: Block) => boolean {
  const keys = new Set(titles.map(titleKey));
  const known = new WeakMap<Block, boolean>();
  return (heading) => {
    if (!known.has(heading))
      known.set(
        heading,
        namesOf(heading).some((name) => keys.has(titleKey(name))),
      );
    return known.get(heading) === true;
  };
}

export function sectionsOf<Key extends string>(
  blocks: readonly Block[],
  titles: Record<Key, readonly string[]>,
): Map<Key, Section[]> {
  const known = new Set(Object.values<readonly string[]>(titles).flat().map(titleKey));
  const named = blocks.map((block) => {
    // The title names the change, which may be called anything.
    const isSection =
      block.kind === 'heading' && !(block === blocks[0] && /^[A-Z-]{3,}\s*[:：·—]/.test(oneLine([block])));
    const name = isSection && namesOf(block).find((each) => known.has(titleKey(each)));
    // One level down, "AC: an empty table" is an item and not the section.
    return name && block.level < 4 ? { ...block, lines: [name] } : block;
  });
  return findSections(named, titles);
}

export const blocksOf = (sections: Section[] | undefined): Block[] => sections?.flatMap(({ blocks }) => blocks) ?? [];

export const boldSectionFindings = (
  source: Source,
  blocks: readonly Block[],
  titles: Record<string, readonly string[]>,
  found: Map<string, Section[]>,
): Finding[] => boldTitleFindings(source, blocks, titles, found, namesOf);

/** Each of the sections must be there and say something. The first two titles are the English and the Chinese one. */
export function sectionFindings<Key extends string>(
  path: string,
  found: Map<string, Section[]>,
  required: Record<Key, readonly string[]>,
): Finding[] {
  return Object.entries<readonly string[]>(required).flatMap(([key, [english, chinese]]): Finding[] => {
    const params = { section: `${english} (${chinese})` };
    const [first] = found.get(key) ?? [];
    if (!first) return [{ id: 'flow-section-missing', params, path, line: 1 }];
    return hasContent(blocksOf(found.get(key)))
      ? []
      : [{ id: 'brief-section-empty', params, path, line: first.heading.line }];
  });
}

/** A document that was copied from another change still says so. */
export function identityFindings(path: string, blocks: readonly Block[], name: string): Finding[] {
  const field = blocks.slice(0, 12).find(({ lines: [line = ''] }) => /^change[ -]?id\s*[:：]/i.test(line));
  const [, id] = field?.lines[0]?.match(/[:：]\s*`?([\p{L}\p{N}][\p{L}\p{N}_-]*)/u) ?? [];
  return id && id.toLowerCase() !== name.toLowerCase()
    ? [{ id: 'flow-other-change', params: { id, name }, path, line: field?.line }]
    : [];
}

/** Each block of text as a line, with a table's row as one. */
export function linesOf(blocks: readonly Block[]): { text: string; line: number }[] {
  const rows = new Map<number, Block[]>();
  for (const block of blocks) rows.set(block.line, [...(rows.get(block.line) ?? []), block]);
  return [...rows].flatMap(([line, row]) =>
    // A table's first row only names its columns.
    row[0]?.kind === 'cell' && row[0].table === line
      ? []
      : { line, text: row.map((block) => oneLine([block])).join(' | ') },
  );
}
