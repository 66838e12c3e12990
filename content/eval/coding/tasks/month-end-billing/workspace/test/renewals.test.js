import assert from 'node:assert/strict';
import { test } from 'node:test';
import { renewals } from '../src/renewals.js';

test('a monthly plan renews on its day', () => {
  assert.deepEqual(renewals({ startedOn: '2023-11-15', plan: 'monthly' }, 2), ['2023-12-15', '2024-01-15']);
});
