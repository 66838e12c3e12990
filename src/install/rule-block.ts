const MARKDOWN = ['<!-- comet:start -->', '<!-- comet:end -->'] as const;

type Marks = readonly [opening: string, closing: string];

/** The text before, between and after the marks. */
export function findBlock(
  text: string,
  [opening, closing]: Marks,
): Record<'before' | 'inside' | 'after', string> | null {
  const end = text.indexOf(closing);
  const start = text.lastIndexOf(opening, end);
  if (start < 0 || end < 0) return null;
  return {
    before: text.slice(0, start),
    inside: text.slice(start + opening.length, end),
    after: text.slice(end + closing.length),
  };
}

/** A file of the user's with Comet's rule in a marked block: in its place if it is there, else at the end. */
export function withRuleBlock(current: string | null, rule: string, marks: Marks = MARKDOWN): string {
  const [opening, closing] = marks;
  const text = current ?? '';
  const asSaved = (added: string): string => (text.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added);
  const block = asSaved(`${opening}\n${rule}${closing}`);
  const found = findBlock(text, marks);
  if (found) return found.before + block + found.after;
  const gap = text === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  return text + asSaved(gap) + block + asSaved('\n');
}
