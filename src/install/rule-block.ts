const MARKDOWN = ['<!-- comet:start -->', '<!-- comet:end -->'] as const;

/** A file of the user's with Comet's rule in a marked block: in its place if it is there, else at the end. */
export function withRuleBlock(
  current: string | null,
  rule: string,
  [opening, closing]: readonly [string, string] = MARKDOWN,
): string {
  const text = current ?? '';
  const asSaved = (added: string): string => (text.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added);
  const block = asSaved(`${opening}\n${rule}${closing}`);
  const end = text.indexOf(closing);
  const start = text.lastIndexOf(opening, end);
  if (start >= 0 && end >= 0) return text.slice(0, start) + block + text.slice(end + closing.length);
  const gap = text === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n';
  return text + asSaved(gap) + block + asSaved('\n');
}
