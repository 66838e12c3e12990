import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import { createCache } from '../src/cache.js';

function setUp() {
  const clock = { time: 0 };
  const loads = [];
  const answers = [];
  const load = () => new Promise((resolve, reject) => loads.push({ resolve, reject }));
  const cache = createCache(load, { ttl: 10, now: () => clock.time });
  function get() {
    cache.get('key').then(
      (value) => answers.push(value),
      () => answers.push('failed'),
    );
    return tick();
  }
  return { cache, clock, loads, answers, get };
}

test('a slow load is shared, and lives from when it finishes', async () => {
  const { clock, loads, answers, get } = setUp();
  await get();
  clock.time = 50;
  await get();
  loads[0].resolve(null);
  await tick();
  clock.time = 59;
  await get();
  assert.deepEqual([answers, loads.length], [[null, null, null], 1]);
  clock.time = 60;
  await get();
  assert.equal(loads.length, 2);
});

test('a failure is shared and not cached', async () => {
  const { loads, answers, get } = setUp();
  await Promise.all([get(), get()]);
  loads[0].reject(new Error('down'));
  await tick();
  await get();
  assert.deepEqual([answers, loads.length], [['failed', 'failed'], 2]);
});

for (const [settle, first] of [
  ['resolve', 'old'],
  ['reject', 'failed'],
]) {
  test(`an invalidated load that goes on to ${settle} leaves the newer value alone`, async () => {
    const { cache, loads, answers, get } = setUp();
    await get();
    cache.invalidate('key');
    await get();
    loads[1].resolve('new');
    await tick();
    loads[0][settle]('old');
    await tick();
    await get();
    assert.deepEqual(answers, ['new', first, 'new']);
  });
}
