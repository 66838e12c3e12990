import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MARKS, READERS } from './readers.ts';

const edit = fc.record({
  at: fc.nat(2000),
  dropped: fc.nat(12),
  added: fc.array(fc.constantFrom(...MARKS), { maxLength: 4 }),
});

function edited(text, { at, dropped, added }) {
  const from = at % (text.length + 1);
  return text.slice(0, from) + added.join('') + text.slice(from + dropped);
}

test.each(READERS)('%s, however damaged, gives a result or findings with lines that it has', (_, { text, read }) => {
  const property = fc.property(fc.array(edit, { maxLength: 6 }), (edits) => {
    const damaged = edits.reduce(edited, text);
    const lines = read(damaged)?.findings?.map(({ line = 1 }) => line) ?? [];
    expect(lines.filter((line) => !(line >= 1 && line <= damaged.split(/\r\n?|\n/).length + 1))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
