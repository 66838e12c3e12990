import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dueAt } from '../src/tickets.js';

test('an urgent ticket is due in an hour', () => {
  assert.deepEqual(
    dueAt({ openedAt: new Date('2024-12-02T09:30Z'), priority: 'urgent' }),
    new Date('2024-12-02T10:30Z'),
  );
});
