import assert from 'node:assert/strict';
import { test } from 'node:test';
import { greeting } from '../src/greeting.js';

test('a stranger is greeted as a guest', (_, done) => {
  greeting({ get: (_key, callback) => setImmediate(callback, null) }, 1, (error, text) => {
    assert.deepEqual([error, text], [null, 'Hello, guest']);
    done();
  });
});
