// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it removes
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/** Without the characters that drive a terminal, reorder a line, or make git take a file for binary. */
export const printable = (text: string): string => text.replace(CONTROL, '');

/** Other people's words stay words: on one line, and never a table border, a link or a tag. */
export function literal(text: string | number | null): string {
  return printable(String(text ?? '').replace(/\s+/g, ' '))
    .trim()
    .replace(/`[^`]+`|[\\|<>[\]`]|^[#+*~_-]/g, (found) =>
      // A code span is shown as it is, and only a table border could end it early.
      found.length > 1 ? found.replaceAll('|', '\\|') : `\\${found}`,
    )
    .replace(/`(?=`)/g, '` ');
}

/** A path or a command outside a table, where `__init__.py` must not turn bold. */
export function codeSpan(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const padding = text.includes('`') ? ' ' : '';
  return fence + padding + printable(text.replace(/[\r\n]+/g, ' ')) + padding + fence;
}
