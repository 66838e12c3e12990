/** Nine lines of YAML, with 90 aliases, that stand for a billion values. */
export const ALIAS_BOMB = Array.from({ length: 10 }, (_, level) => {
  const entry = level ? `*b${level - 1}` : 'x';
  return `b${level}: &b${level} [${Array(10).fill(entry)}]\n`;
}).join('');

export const nestedList = (depth) =>
  Array.from({ length: depth }, (_, level) => `${'  '.repeat(level)}- Item\n`).join('');

export const brackets = (depth) => '['.repeat(depth) + ']'.repeat(depth);
