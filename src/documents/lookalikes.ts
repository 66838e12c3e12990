import type { Finding } from '../engine/finding.ts';

/** What word processors and input methods put where JSON and YAML need ASCII. */
const MEANT: Record<string, string> = {
  '\u00a0': ' ',
  '\u3000': ' ',
  '：': ': ',
  '，': ', ',
  '、': ', ',
  '“': '"',
  '”': '"',
  '‘': "'",
  '’': "'",
  '【': '[',
  '】': ']',
  '［': '[',
  '］': ']',
};

export const isLookalike = (character: string): boolean => Object.hasOwn(MEANT, character);

/** Names the character at this offset by its code too, since it may be invisible. */
export function lookalikeAt(text: string, offset: number, path?: string): Finding {
  const found = text.charAt(offset);
  const code = text.charCodeAt(offset).toString(16).toUpperCase().padStart(4, '0');
  const line = text.slice(0, offset).split('\n').length;
  return { id: 'lookalike', params: { found, code, meant: MEANT[found] ?? '' }, ...(path && { path, line }) };
}
