import fc from 'fast-check';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { withValues } from '../../src/documents/flat-yaml.ts';

test.each([
  ['a comment', '# top\na:   1 # why\nb: 2\n', { a: 'x' }, '# top\na:   x # why\nb: 2\n'],
  ['an equal value', 'a: "x"\nb: ~\nc:\n', { a: 'x', b: null, c: null }, 'a: "x"\nb: ~\nc:\n'],
  ['quotes', `"a": 'it''s' # c\nb: ""\n`, { a: true, b: 'true' }, `"a": true # c\nb: 'true'\n`],
  ['an empty value', 'a: # c\nb:\n', { a: 1, b: 2 }, 'a: 1 # c\nb: 2\n'],
  ['a nested key of the same name', 'n:\n  a: 1\n', { a: 2 }, 'n:\n  a: 1\na: 2\n'],
  ['a block that is replaced', 'n:\n  - 1\n  - 2\n\n# b\nb: 1\n', { n: null }, 'n: null\n\n# b\nb: 1\n'],
  ['a literal that is replaced', 'a: |\n  x\n  # y\n# b\nb: 1\n', { a: 'z' }, 'a: z\n# b\nb: 1\n'],
  ['CRLF and a BOM', '\ufeffa: 1\r\nb: 2', { a: 3, c: null }, '\ufeffa: 3\r\nb: 2\r\nc: null\r\n'],
  ['an empty file', '', { a: 1 }, 'a: 1\n'],
  ['document markers', '---\n  a: 1\n...\n', { b: 2 }, '---\n  a: 1\n  b: 2\n...\n'],
  ['JSON', '{"a": 1}\n', { a: 'x,y', b: 2 }, '{"b": 2, "a": "x,y"}\n'],
])('setting values copes with %s', (_, before, values, after) => {
  expect(withValues(before, values)).toBe(after);
});

test('any value is read back as it was set, and its neighbours are untouched', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a1 :#\'"\n\t-[{&*|>~中') });
  const value = fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(null));
  fc.assert(
    fc.property(value, value, value, (first, a, c) => {
      const result = withValues(withValues('a: old # note\nb:\n  a: 1\n', { a: first }), { a, c });
      expect(load(result)).toEqual({ a, b: { a: 1 }, c });
      expect(result).toContain(' # note\nb:\n  a: 1\n');
    }),
    { seed: 1, numRuns: 300 },
  );
});
