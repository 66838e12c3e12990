import assert from 'node:assert/strict';
import { test } from 'node:test';
import { balances } from '../src/balances.js';

test('the payer is owed the other shares', () => {
  assert.deepEqual(balances([{ cents: 900, payer: 'a', members: ['a', 'b', 'c'] }]), { a: 600, b: -300, c: -300 });
});
