import assert from 'node:assert/strict';
import { test } from 'node:test';
import { split } from '../src/split.js';

const members = ['a', 'b', 'c'];

test('the payer takes the leftover cents, of a refund too', () => {
  assert.deepEqual(split({ cents: 1001, payer: 'b', members }), { a: 333, b: 335, c: 333 });
  assert.deepEqual(split({ cents: -1001, payer: 'b', members }), { a: -333, b: -335, c: -333 });
});

test('a payer who is no member bears only what is left over', () => {
  assert.deepEqual(split({ cents: 10, payer: 'd', members }), { a: 3, b: 3, c: 3, d: 1 });
  assert.deepEqual(split({ cents: 9, payer: 'd', members }), { a: 3, b: 3, c: 3 });
});

test('an expense needs members', () => {
  assert.throws(() => split({ cents: 1, payer: 'a', members: [] }), RangeError);
});
