import { TooComplex } from './limits.ts';

const CLASSES: Record<string, string> = {
  alpha: 'a-zA-Z',
  digit: '0-9',
  alnum: 'a-zA-Z0-9',
  upper: 'A-Z',
  lower: 'a-z',
  space: '\\s',
  blank: ' \\t',
};
const TOKEN = /\\.|[?*+@!]\([^()]*\)|\*+|\[[!^]?\]?(?:\[:\w+:\]|[^\]]){0,200}\]|./gs;
const MAX_GROUPS = 4;

export const hasWildcard = (pattern: string): boolean => /[*?[(]/.test(pattern.replace(/\\./gs, ''));

/** Makes text match only itself, as a pattern and under brace and tilde expansion. */
export const quote = (text: string): string => text.replace(/[\\*?[\]{},~()|]/g, '\\$&');

export const unquote = (pattern: string): string => pattern.replace(/\\(.)/gs, '$1');

/** Writes POSIX character classes as JavaScript does. */
export const withClasses = (source: string): string =>
  source.replace(/\[:(\w+):\]/g, (_, name: string) => CLASSES[name] ?? '\\S');

/** A shell pattern as a test of whole strings. `*` matches a slash too, as in `case` and `find -path`. */
export function matcher(pattern: string, ignoreCase = false): (text: string) => boolean {
  const runs = [''];
  for (const token of pattern.match(TOKEN) ?? []) {
    if (/^\*+$/.test(token)) runs.push('');
    else runs[runs.length - 1] += sourceOf(token);
  }
  if (pattern.replace(/\\./gs, '').split('(').length > MAX_GROUPS + 1) throw new TooComplex('pattern');
  // Each run between stars is matched at its first place and never retried, which keeps matching linear.
  const source = runs.map((run, index) =>
    index === 0 ? run : index === runs.length - 1 ? `.*${run}` : `(?=(.*?${run}))\\${index}`,
  );
  const expression = new RegExp(`^${source.join('')}$`, ignoreCase ? 'si' : 's');
  return (text) => expression.test(text);
}

function sourceOf(token: string): string {
  if (token === '?') return '.';
  if (token.length > 2 && token[1] === '(' && token[0] !== '[') {
    const choices = token.slice(2, -1).split('|');
    const group = `(?:${choices.map((choice) => (choice.match(TOKEN) ?? []).map(sourceOf).join('')).join('|')})`;
    return token[0] === '!' ? `(?!${group}$).*` : group + token.slice(0, 1).replace('@', '');
  }
  if (token[0] === '*') return '.*';
  if (token.length > 2) return `[${withClasses(token.slice(1, -1)).replace(/^!/, '^').replace(']', '\\]')}]`;
  return token.slice(-1).replace(/[^\w\s]/, '\\$&');
}
