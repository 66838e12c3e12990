import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import { publish } from '../src/publish.js';
import { uploadAll } from '../src/upload.js';

async function start(options) {
  const run = { calls: [] };
  const upload = () => new Promise((resolve, reject) => run.calls.push({ resolve, reject }));
  uploadAll([...'abcde'], upload, options).then(
    (urls) => Object.assign(run, { urls }),
    (error) => Object.assign(run, { error }),
  );
  await tick();
  return run;
}

test('a free slot is filled at once and results keep their order', async () => {
  const run = await start();
  assert.equal(run.calls.length, 4);
  run.calls[2].resolve(2);
  await tick();
  assert.equal(run.calls.length, 5);
  for (const index of [4, 3, 1, 0]) run.calls[index].resolve(index);
  await tick();
  assert.deepEqual(run.urls, [0, 1, 2, 3, 4]);
});

test('the first failure is reported once the running uploads settle', async () => {
  const run = await start({ limit: 3 });
  run.calls[1].reject(new Error('first'));
  await tick();
  run.calls[2].resolve();
  await tick();
  assert.equal(run.error, undefined);
  run.calls[0].reject(new Error('second'));
  await tick();
  assert.deepEqual([run.error.message, run.calls.length], ['first', 3]);
});

test('an abort waits for the running upload and starts no other', async () => {
  const controller = new AbortController();
  const run = await start({ limit: 1, signal: controller.signal });
  controller.abort('stop');
  await tick();
  assert.equal(run.error, undefined);
  run.calls[0].resolve();
  await tick();
  assert.deepEqual([run.error, run.calls.length], ['stop', 1]);
  assert.deepEqual(await start({ signal: controller.signal }), { calls: [], error: 'stop' });
});

test('a bad limit is refused, also through publish', async () => {
  for (const limit of [0, 1.5]) assert.ok((await start({ limit })).error instanceof RangeError);
  await assert.rejects(publish({ files: ['a'] }, { upload: async () => '', limit: -1 }), RangeError);
});
