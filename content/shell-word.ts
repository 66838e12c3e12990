// PowerShell also ends a string at a typographic quote.
const BARE = /^(?!-[^-].*[.:])[\w./:-]+$/;
const LIVE_IN_DOUBLE_QUOTES = /[$`"\\!“”„]/;
const SINGLE_QUOTES = /(['‘’‚‛]+)/;

/** A text as one argument, in quotes that sh and PowerShell read alike. */
export function shellWord(text: string): string {
  if (BARE.test(text)) return text;
  if (!LIVE_IN_DOUBLE_QUOTES.test(text)) return `"${text}"`;
  if (!SINGLE_QUOTES.test(text)) return `'${text}'`;
  // The two escape a quote differently. Both join quoted pieces, but PowerShell only after a start that is not quoted.
  // A text with no such start reaches it in pieces, none of which it expands.
  const start = text.match(/^[\p{L}\d_/]/u)?.[0] ?? '';
  const pieces = text.slice(start.length).split(SINGLE_QUOTES);
  const joined = pieces.map((piece, at) => (at % 2 ? `"${piece}"` : piece && `'${piece}'`)).join('');
  return start + joined;
}
