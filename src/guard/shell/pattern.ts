import { TooComplex } from './limits.ts';
import { hasAny } from './text.ts';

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

// Nearly every command comes through these, and compiling a regular expression costs more than reading a command.

/** The backslash comes first, so that quoting leaves alone the ones that it adds. */
const SPECIAL = '\\*?[]{},~()|'.split('');

/** The pattern with each backslash removed, and the character after it kept or removed too. */
function withoutEscapes(pattern: string, keep: boolean): string {
  let text = '';
  let from = 0;
  for (let at = pattern.indexOf('\\'); at >= 0 && at < pattern.length - 1; at = pattern.indexOf('\\', from)) {
    text += pattern.slice(from, at) + (keep ? pattern[at + 1] : '');
    from = at + 2;
  }
  return text + pattern.slice(from);
}

export const hasWildcard = (pattern: string): boolean => hasAny(withoutEscapes(pattern, false), '*?[(');

/** Makes text match only itself, as a pattern and under brace and tilde expansion. */
export const quote = (text: string): string =>
  SPECIAL.reduce((quoted, each) => (quoted.includes(each) ? quoted.split(each).join(`\\${each}`) : quoted), text);

export const unquote = (pattern: string): string => withoutEscapes(pattern, true);

/** Writes POSIX character classes as JavaScript does. */
export const withClasses = (source: string): string =>
  source.replace(/\[:(\w+):\]/g, (_, name: string) => CLASSES[name] ?? '\\S');

/** A shell pattern as a test of whole strings. `*` matches a slash too, as in `case` and `find -path`. */
export function matcher(pattern: string, ignoreCase = false): (text: string) => boolean {
  const [start = '', end, ...more] = pattern.split('*');
  if (end !== undefined && !more.length && !ignoreCase && !hasAny(pattern, '\\?[('))
    return (text) => text.startsWith(start) && text.slice(start.length).endsWith(end);
  const runs = [''];
  for (const token of pattern.match(TOKEN) ?? []) {
    if (/^\*+$/.test(token)) runs.push('');
    else runs[runs.length - 1] += sourceOf(token);
  }
  if (withoutEscapes(pattern, false).split('(').length > MAX_GROUPS + 1) throw new TooComplex('pattern');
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
