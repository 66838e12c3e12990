import { parseMarkdown } from '../../documents/markdown.ts';

const OPENING_LETTERS = 40;
const MOST_LABELS = 2;

/** The line at which each of these texts begins, for texts in the document's order. */
export type LineFinder = (texts: string[]) => (number | null)[];

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '');

/** The whole text; then what follows a label, such as its requirement's name; then only how each of those opens. */
function spellings(text: string): string[] {
  const unlabelled = [...text.matchAll(/[:：/—] /g)].slice(0, MOST_LABELS).map(({ index }) => text.slice(index));
  const whole = [text, ...unlabelled].map(lettersOf).filter(Boolean);
  return [...whole, ...whole.map((letters) => letters.slice(0, OPENING_LETTERS))];
}

function indexed(source: string): { letters: string; starts: { at: number; line: number }[] } {
  let letters = '';
  const starts = parseMarkdown(source).map(({ line, lines }) => {
    const at = letters.length;
    letters += lettersOf(lines.join(''));
    return { at, line };
  });
  return { letters, starts };
}

/**
 * A state keeps an item's words and not its line, which any edit above it would move. So the words are looked for,
 * without the punctuation and spacing that each workflow's reader treats in its own way.
 */
export function lineFinder(source: string): LineFinder {
  let index: ReturnType<typeof indexed> | undefined;
  return (texts) => {
    index ??= indexed(source);
    const { letters, starts } = index;
    const isStart = new Set(starts.map(({ at }) => at));
    let from = 0;
    const find = (wanted: string): number => {
      const first = letters.indexOf(wanted, from);
      // Earlier prose may hold the same words within a sentence.
      for (let at = first; at >= 0; at = letters.indexOf(wanted, at + 1)) if (isStart.has(at)) return at;
      return first < 0 ? letters.indexOf(wanted) : first;
    };
    return texts.map((text) => {
      for (const wanted of spellings(text)) {
        const at = find(wanted);
        if (at < 0) continue;
        from = at + 1;
        return starts.findLast((start) => start.at <= at)?.line ?? null;
      }
      return null;
    });
  };
}
