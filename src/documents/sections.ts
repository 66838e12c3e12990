import { type Block, blocksUnder, oneLine } from './markdown.ts';

export interface Section {
  heading: Block;
  blocks: Block[];
}

const NUMBERING = /^(?:\d+(?:\.\d+)*[.)、．）]?|[一二三四五六七八九十]+[、.)．）]|(?:[IVX]+|[A-Z])(?:[.)]\s|、))\s*/;

/** A title without the emoji, bullet or number before it. */
export const unnumbered = (title: string): string => title.replace(/^[^\p{L}\p{N}]+/u, '').replace(NUMBERING, '');

/** A heading's title without case, numbering, punctuation or a gloss in brackets. */
export function titleKey(title: string): string {
  return unnumbered(title.normalize('NFKC'))
    .replace(/\([^()]*\)\s*:?$/, '')
    .replaceAll('&', 'and')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}

/**
 * Finds sections by any of their titles. People put a title above the first section or mix heading levels, so a
 * section is wherever its title stands at the highest rank. More than one there is a duplicate.
 */
export function findSections<Key extends string>(
  blocks: readonly Block[],
  titles: Record<Key, readonly string[]>,
): Map<Key, Section[]> {
  const keys = new Map<string, Key>();
  for (const key in titles) for (const title of titles[key]) keys.set(titleKey(title), key);

  const found = new Map<Key, { index: number; heading: Block }[]>();
  blocks.forEach((heading, index) => {
    const key = heading.kind === 'heading' && keys.get(titleKey(oneLine([heading])));
    if (!key) return;
    const rivals = found.get(key) ?? [];
    const best = rivals[0]?.heading.level ?? Number.POSITIVE_INFINITY;
    if (heading.level < best) found.set(key, [{ index, heading }]);
    else if (heading.level === best) rivals.push({ index, heading });
  });

  const headings = new Set([...found.values()].flat().map(({ heading }) => heading));
  const section = ({ index, heading }: { index: number; heading: Block }): Section => ({
    heading,
    blocks: blocksUnder(blocks, index, (next) => headings.has(next)),
  });
  return new Map([...found].map(([key, places]) => [key, places.map(section)]));
}
