// What an editor adds to a text unasked: its line ends and a byte-order mark. Readers ignore both, and writers keep both.

/** The line end that most of the text's lines have. */
export function lineEndOf(text: string): string {
  const crlf = text.split('\r\n').length - 1;
  return crlf && crlf * 2 >= text.split('\n').length - 1 ? '\r\n' : '\n';
}

/** What is to be added to a text, with that text's line ends. */
export const inLineEndsOf = (text: string, added: string): string => added.replace(/\r?\n/g, lineEndOf(text));

/** The text with more lines after it, and its own last line ended first. */
export const withAppended = (text: string, added: string): string =>
  text + inLineEndsOf(text, isUnended(text) ? `\n${added}` : added);

export const byteOrderMarkOf = (text: string): string => (text.startsWith('\ufeff') ? '\ufeff' : '');

export const isUnended = (text: string): boolean => text !== byteOrderMarkOf(text) && !text.endsWith('\n');

export const plainText = (text: string): string => text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
