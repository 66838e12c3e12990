import type { Tokens } from '../records.ts';

/** Null when none of them is known. */
export function sumTokens(all: (Tokens | null)[]): Tokens | null {
  const known = all.filter((tokens) => tokens !== null);
  return known.length ? each((kind) => known.reduce((sum, tokens) => sum + tokens[kind], 0)) : null;
}

export function tokensSince(before: Tokens | null, now: Tokens | null): Tokens | null {
  return now && each((kind) => Math.max(0, now[kind] - (before?.[kind] ?? 0)));
}

/** For an API whose count of input takes in the cache. */
export function apartFromCache(tokens: Tokens): Tokens {
  return { ...tokens, input: tokens.input - tokens.cacheRead - tokens.cacheWrite };
}

function each(count: (kind: keyof Tokens) => number): Tokens {
  return {
    input: count('input'),
    output: count('output'),
    cacheRead: count('cacheRead'),
    cacheWrite: count('cacheWrite'),
  };
}
