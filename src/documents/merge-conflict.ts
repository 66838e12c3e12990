import type { Finding } from '../engine/finding.ts';

/** Git's markers, or what is left of them. A fenced block is no excuse: git puts them there too. */
export function conflictIn(text: string | null): Finding | null {
  const at = text?.search(/^\ufeff?(?:<{7}|>{7}) /m) ?? -1;
  return at < 0 ? null : { id: 'merge-conflict', line: text?.slice(0, at).split('\n').length };
}
