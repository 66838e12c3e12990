import { lineEndOf } from '../documents/line-ends.ts';
import type { Edit } from './owned.ts';

/** An ignore file with these lines. `edit` learns which it lacked. A missing last line end stays missing. */
export function withLines(current: string | null, lines: string[], edit: Edit): string {
  const text = current ?? '';
  const present = text.replace(/^\ufeff/, '').split(/\r?\n/);
  const missing = lines.filter((line) => !present.includes(line));
  if (missing.length) edit.added = [...new Set([...(edit.added ?? []), ...missing])];
  const end = lineEndOf(text);
  return text + missing.map((line) => (text && !text.endsWith('\n') ? end + line : line + end)).join('');
}

export function withoutLines(text: string, lines: string[]): string {
  const kept = text.split(/(?<=\n)/).filter((line) => !lines.includes(line.replace(/\r?\n$/, '')));
  return text.endsWith('\n') ? kept.join('') : kept.join('').replace(/\r?\n$/, '');
}
