// The hook does without regular expressions and some of Node's functions. Each stand-in must agree with the plain way.
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isAmong } from '../../src/guard/names.ts';
import { hasWildcard, matcher, quote, unquote } from '../../src/guard/shell/pattern.ts';
import { timestamp } from '../../src/guard/timestamp.ts';
import { relativeTo } from '../../src/store/files.ts';

const textOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 8 });
const always = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 1000 });

test('quoting, unquoting and finding wildcards agree with their regular expressions', () => {
  always(textOf(...'\\\\\\*?[]{},~()|a\n$😀'), (text) => {
    expect(quote(text)).toBe(text.replace(/[\\*?[\]{},~()|]/g, '\\$&'));
    expect(unquote(text)).toBe(text.replace(/\\(.)/gs, '$1'));
    expect(hasWildcard(text)).toBe(/[*?[(]/.test(text.replace(/\\./gs, '')));
  });
});

test('a pattern with one star matches what it would with two', () => {
  const part = fc.string({ unit: fc.constantFrom(...'a.\n'), maxLength: 2 });
  always(part, part, textOf(...'a.\n'), (start, end, text) => {
    expect(matcher(`${start}*${end}`)(text)).toBe(matcher(`${start}**${end}`)(text));
  });
});

test('a path below the root is given as path.relative gives it', () => {
  const root = path.resolve('/project');
  always(textOf('a', '.', '..', '/', path.sep), (rest) => {
    const file = `${root}${path.sep}${rest}`;
    const relative = path.relative(root, file).replaceAll(path.sep, '/');
    expect(relativeTo(root, file)).toBe(relative.split('/')[0] === '..' ? null : relative);
  });
});

test('a timestamp is in ISO form', () => {
  always(fc.date({ min: new Date(0), max: new Date('9999-01-01'), noInvalidDate: true }), (date) => {
    expect(timestamp(date)).toBe(date.toISOString());
  });
});

test('only a whole name is among a list', () => {
  const names = ['rm', 'ls', 'cat', '', 'r', 'rm ls', 'ls\n', 'ls\n  cat'];
  expect(names.filter((name) => isAmong('rm ls\n  cat', name))).toEqual(['rm', 'ls', 'cat']);
});
