import assert from 'node:assert/strict';
import { test } from 'node:test';
import { footer } from '../src/footer.js';
import { paginate } from '../src/paginate.js';

test('the first page leads to the next', () => {
  const first = paginate(['a', 'b', 'c', 'd'], 1, 2);
  assert.deepEqual(first.items, ['a', 'b']);
  assert.equal(footer(first), 'Page 1 of 2 | Next');
});
