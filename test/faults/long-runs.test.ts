import { expect, test } from 'vitest';
import { MARKS, READERS } from '../documents/readers.ts';

// A reader whose work grows with the square of a run would take minutes over these, and never finish the test.
const LENGTH = 200_000;

test.each(READERS)('%s is read with a very long run of any mark', (_, { text, read }) => {
  for (const mark of MARKS) {
    const run = `${mark.repeat(LENGTH / mark.length)}.`;
    for (const long of [`${text.trimEnd()} ${run}\n`, `${text}${run}\n`]) expect(() => read(long), mark).not.toThrow();
  }
});
