import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCache } from '../src/cache.js';

test('a value is kept until it is invalidated', async () => {
  let loads = 0;
  const cache = createCache(async () => ++loads, { ttl: 10, now: () => 0 });
  assert.deepEqual([await cache.get('a'), await cache.get('a')], [1, 1]);
  cache.invalidate('a');
  assert.equal(await cache.get('a'), 2);
});
