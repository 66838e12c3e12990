import { withMarkedBlock } from '../../documents/marked-block.ts';

/** A document with Comet's part replaced, or added at its end. What others wrote there stays. */
export const withOwnBlock = (before: string | null, title: string, body: string): string =>
  withMarkedBlock(before ?? `# ${title}\n`, `\n${body.replaceAll('<!--', '&lt;!--').trim()}\n\n`);
