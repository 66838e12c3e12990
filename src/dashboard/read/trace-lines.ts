import { parseMarkdown } from '../../documents/markdown.ts';

const OPENING_LETTERS = 40;
const MOST_LABELS = 2;
/** Only so many texts are looked for in the whole document at once. Each later one is expected near the one before it. */
const FEW = 100;
const NEAR_LETTERS = 2000;

/** The line at which each of these texts begins, for texts in the document's order. */
export type LineFinder = (texts: string[]) => (number | null)[];

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '');

/** The whole text; then what follows a label, such as its requirement's name; then only how each of those opens. */
function spellings(text: string): string[] {
  const unlabelled = [...text.matchAll(/[:：/—] /g)].slice(0, MOST_LABELS).map(({ index }) => text.slice(index));
  const whole = [text, ...unlabelled].map(lettersOf).filter(Boolean);
  return [...whole, ...whole.map((letters) => letters.slice(0, OPENING_LETTERS))];
}

/** The document's letters, and the line of each block by where its own begin. */
function indexed(source: string): { letters: string; starts: Map<number, number> } {
  let letters = '';
  const starts = new Map<number, number>();
  for (const { line, lines } of parseMarkdown(source)) {
    starts.set(letters.length, line);
    letters += lettersOf(lines.join(''));
  }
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
    let from = 0;
    let searchesLeft = 2 * FEW;
    const within = (reach: number, wanted: string): number => {
      const ahead = letters.slice(0, from + reach + wanted.length);
      const first = ahead.indexOf(wanted, from);
      // Earlier prose may hold the same words within a sentence.
      for (let at = first; at >= 0; at = ahead.indexOf(wanted, at + 1)) if (starts.has(at)) return at;
      return first < 0 && reach === Infinity ? letters.indexOf(wanted) : first;
    };
    const lineWithin = (reach: number, text: string): number | null => {
      for (const wanted of spellings(text)) {
        let at = within(reach, wanted);
        if (at < 0) continue;
        from = at + 1;
        while (!starts.has(at)) at--;
        return starts.get(at) ?? null;
      }
      return null;
    };
    // A search that finds a text further on has paid for itself: what it passed over is not searched again.
    const lineAnywhere = (text: string): number | null => {
      const before = from;
      const line = lineWithin(Infinity, text);
      if (from < before + NEAR_LETTERS) searchesLeft--;
      return line;
    };
    return texts.map(
      (text, place) =>
        (place < FEW ? null : lineWithin(NEAR_LETTERS, text)) ?? (searchesLeft > 0 ? lineAnywhere(text) : null),
    );
  };
}
