import { expect, test } from 'vitest';
import { walk } from './walk.ts';

// The faults suite walks further, and in every workflow.
test('from every state of a short random walk, the printed commands lead to the end', async () => {
  expect((await walk('native', 1, 10)).size).toBeGreaterThan(1);
});
