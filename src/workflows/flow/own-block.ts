const OPENING = '<!-- comet:start -->';
const BLOCK = /<!-- comet:start -->[\s\S]*?<!-- comet:end -->/;

export const hasOwnBlock = (text: string | null): boolean => BLOCK.test(text ?? '');

export const inLineEndsOf = (text: string | null, added: string): string =>
  text?.includes('\r\n') ? added.replace(/\r?\n/g, '\r\n') : added;

/** A document with Comet's part replaced, or added at its end. What others wrote there stays. */
export function withOwnBlock(before: string | null, title: string, body: string): string {
  const block = inLineEndsOf(
    before,
    `${OPENING}\n\n${body.replaceAll('<!--', '&lt;!--').trim()}\n\n<!-- comet:end -->`,
  );
  if (before && hasOwnBlock(before)) return before.replace(BLOCK, () => block);
  return `${(before ?? `# ${title}\n`).replace(/(?<!\n)$/, inLineEndsOf(before, '\n'))}${inLineEndsOf(before, `\n${block}\n`)}`;
}
