import { stripVTControlCharacters } from 'node:util';
import { redactor } from '../../evidence/redact.ts';

/**
 * A copy of plain data with every string redacted, so that no field can be forgotten. Terminal colours go first: one
 * in the middle of a secret would hide it from the patterns.
 */
export function shareable<Data>(root: string, data: Data): Data {
  const redact = redactor(root);
  const plain = (text: string): string =>
    stripVTControlCharacters(text)
      .replace(/\r\n?/g, '\n')
      .replace(/[^\P{Cc}\n\t]/gu, '');
  return JSON.parse(JSON.stringify(data), (_key, value: unknown) =>
    typeof value === 'string' ? redact(plain(value)) : value,
  );
}
