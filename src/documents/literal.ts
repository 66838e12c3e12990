/** Other people's words stay words: on one line, and never a table border, a link or a tag. */
export function literal(text: string | number | null): string {
  return String(text ?? '')
    .replace(/\s+/g, ' ')
    .replace(/`[^`]+`|[\\|<>[\]`]|^[#+*~-]/g, (found) =>
      // A code span is shown as it is, and only a table border could end it early.
      found.length > 1 ? found.replaceAll('|', '\\|') : `\\${found}`,
    )
    .replaceAll('``', '` `');
}

/** A path or a command outside a table, where `__init__.py` must not turn bold. */
export function codeSpan(text: string): string {
  const fence = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const padding = text.includes('`') ? ' ' : '';
  return fence + padding + text.replace(/[\r\n]+/g, ' ') + padding + fence;
}
