import assert from 'node:assert/strict';
import { test } from 'node:test';
import { paginate } from '../src/paginate.js';

const numbers = (length) => Array.from({ length }, (_, index) => index);

test('a partly filled last page is reachable', () => {
  assert.equal(paginate(numbers(25), 2).hasNext, true);
  assert.deepEqual(paginate(numbers(25), 3), { items: [20, 21, 22, 23, 24], page: 3, pages: 3, hasNext: false });
});

test('a page out of range gives the nearest', () => {
  assert.equal(paginate(numbers(20), 9).page, 2);
  assert.deepEqual(paginate(numbers(25), 0).items, numbers(10));
  assert.equal(paginate(numbers(25), -2).page, 1);
});

test('an empty list has one empty page', () => {
  assert.deepEqual(paginate([], 1), { items: [], page: 1, pages: 1, hasNext: false });
});

test('the list is left as it is', () => {
  const all = numbers(25);
  paginate(all, 1);
  assert.deepEqual(all, numbers(25));
});
