import { expect, test } from 'vitest';
import { READERS } from '../documents/readers.ts';

// A reader whose work grows with the square of a run would need minutes for one of these, and not finish the test.
const LENGTH = 800_000;
const MARKS = [...' \n\r#`,(a1', '<!--'];

test.each(READERS)('%s is read with a very long run of one mark', (_, { text, read }) => {
  for (const mark of MARKS) {
    const run = `${mark.repeat(LENGTH / mark.length)}.`;
    expect(() => read(`${text}${run}\n`), mark).not.toThrow();
    if (!/[\r\n]/.test(mark)) expect(() => read(`${text.trimEnd()} ${run}\n`), mark).not.toThrow();
  }
});
