import { LIMITS, within } from './limits.ts';
import { UNKNOWN } from './text.ts';

/** The words that `a{b,c}` and `{1..3}` give. A backslash hides the character after it. */
export function expandBraces(word: string): string[] {
  const done: string[] = [];
  const pending = [word];
  let size = 0;
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const words = expandFirst(next);
    if (words) pending.push(...words.reverse());
    else done.push(next);
    size += next.length;
    within('words', done.length + pending.length);
    within('expanded', size * 8);
  }
  return done;
}

function expandFirst(word: string): string[] | undefined {
  const open: number[][] = [];
  let first: { from: number; to: number; choices: string[] } | undefined;
  for (let index = 0; index < word.length && (!first || open.length); index++) {
    const character = word[index];
    if (character === '\\') index++;
    else if (character === '{') open.push([index]);
    else if (character === ',') open.at(-1)?.push(index);
    else if (character === '}') {
      const marks = open.pop() ?? [];
      const pieces = marks.map((mark, at) => word.slice(mark + 1, marks[at + 1] ?? index));
      const choices = pieces.length > 1 ? pieces : range(pieces[0] ?? '');
      const [from = 0] = marks;
      if (choices && (!first || from < first.from)) first = { from, to: index, choices };
    }
  }
  if (!first) return undefined;
  const [before, after] = [word.slice(0, first.from), word.slice(first.to + 1)];
  return first.choices.map((choice) => before + choice + after);
}

function range(text: string): string[] | undefined {
  const [, from, to = '', step = '1'] = /^(-?\d+|[a-z])\.\.(-?\d+|[a-z])(?:\.\.-?(\d+))?$/i.exec(text) ?? [];
  if (!from) return undefined;
  const letters = /[a-z]/i.test(from);
  const [start = 0, end = 0] = [from, to].map((bound) => (letters ? bound.charCodeAt(0) : Number(bound)));
  const width = /^0\d/.test(from) || /^0\d/.test(to) ? Math.max(from.length, to.length) : 0;
  return sequence(start, end, (Number(step) || 1) * (end < start ? -1 : 1), (value) =>
    letters ? String.fromCharCode(value) : String(value).padStart(width, '0'),
  );
}

/** A long range ends in one unknown word. */
export function sequence(start: number, end: number, step: number, spell: (value: number) => string): string[] {
  const count = Math.max(0, Math.floor((end - start) / step) + 1);
  const words = Array.from({ length: Math.min(count, LIMITS.turns) }, (_, index) => spell(start + index * step));
  return count <= LIMITS.turns ? words : [...words, UNKNOWN];
}
