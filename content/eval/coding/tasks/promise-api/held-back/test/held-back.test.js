import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { greeting } from '../src/greeting.js';
import { findUser } from '../src/users.js';

const busy = Object.assign(new Error('busy'), { code: 'BUSY' });
const broken = new Error('broken');
const user = { name: 'admin', language: 'fr' };
const answering = (...replies) => ({
  replies,
  get(_key, callback) {
    const reply = this.replies.shift();
    queueMicrotask(() => (reply instanceof Error ? callback(reply) : callback(null, reply)));
  },
});

test('only a busy database is retried, and only once', async () => {
  assert.deepEqual(await findUser(answering(busy, user), 1), user);
  await assert.rejects(findUser(answering(busy, busy, user), 1), busy);
  await assert.rejects(greeting(answering(broken, user), 1), broken);
});

test('a deleted user is not found, and a salutation is optional', async () => {
  assert.equal(await findUser(answering({ deleted: true }), 1), null);
  assert.equal(await greeting(answering(user, 'Salut'), 1), 'Salut, admin');
  assert.equal(await greeting(answering(user, busy, 'Salut'), 1), 'Hello, admin');
});

test('a callback is called once, as before, and nothing is returned', async () => {
  for (const [call, reply, expected] of [
    [findUser, user, [null, user]],
    [greeting, broken, [broken]],
  ]) {
    const calls = [];
    assert.equal(
      call(answering(reply), 1, (...args) => calls.push(args)),
      undefined,
    );
    await sleep(20);
    assert.deepEqual(calls, [expected]);
  }
});
