import { byteOrderMarkOf, inLineEndsOf, isUnended } from './line-ends.ts';

const MARKDOWN = ['<!-- comet:start -->', '<!-- comet:end -->'] as const;

type Marks = readonly [opening: string, closing: string];

/** The text before, between and after the marks. */
export function findBlock(
  text: string,
  [opening, closing]: Marks = MARKDOWN,
): Record<'before' | 'inside' | 'after', string> | null {
  const end = text.indexOf(closing, text.indexOf(opening));
  const start = text.lastIndexOf(opening, end);
  if (start < 0 || end < 0) return null;
  return {
    before: text.slice(0, start),
    inside: text.slice(start + opening.length, end),
    after: text.slice(end + closing.length),
  };
}

/** A file of the user's with Comet's lines in a marked block: in its place if it is there, else at the end. */
export function withMarkedBlock(current: string | null, lines: string, marks: Marks = MARKDOWN): string {
  const [opening, closing] = marks;
  const text = current ?? '';
  const asSaved = (added: string): string => inLineEndsOf(text, added);
  const block = asSaved(`${opening}\n${lines}${closing}`);
  const found = findBlock(text, marks);
  if (found) return found.before + block + withoutMarkedBlock(found.after, marks);
  // A text that lacks its last line end goes on lacking it, which is how `withoutMarkedBlock` knows.
  if (isUnended(text)) return text + asSaved('\n\n') + block;
  return text + asSaved(text === byteOrderMarkOf(text) ? '' : '\n') + block + asSaved('\n');
}

/** A merge can leave a file with several blocks, and all of them go. */
export function withoutMarkedBlock(text: string, marks: Marks = MARKDOWN): string {
  const found = findBlock(text, marks);
  if (!found) return text;
  const { before } = found;
  const after = withoutMarkedBlock(found.after, marks);
  if (!after) return before.replace(/(?:\r?\n){1,2}$/, '');
  const rest = after.replace(/^\r?\n/, '');
  const isJoining = /^[^\r\n]/.test(rest);
  return (isJoining ? before : before.replace(/(?<=\n)\r?\n$/, '')) + rest;
}
