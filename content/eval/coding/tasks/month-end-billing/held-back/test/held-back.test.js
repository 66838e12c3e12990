import assert from 'node:assert/strict';
import { test } from 'node:test';
import { renewals } from '../src/renewals.js';

process.env.TZ = 'America/Los_Angeles';

test('a short month uses its last day, and the day comes back', () => {
  assert.deepEqual(renewals({ startedOn: '2023-01-31', plan: 'monthly' }, 3), [
    '2023-02-28',
    '2023-03-31',
    '2023-04-30',
  ]);
  assert.deepEqual(renewals({ startedOn: '2023-11-30', plan: 'quarterly' }, 2), ['2024-02-29', '2024-05-30']);
});

test('a leap day comes back in a leap year', () => {
  assert.deepEqual(renewals({ startedOn: '2024-02-29', plan: 'yearly' }, 4).slice(2), ['2027-02-28', '2028-02-29']);
});

test('nothing renews on the day a subscription ends', () => {
  assert.deepEqual(renewals({ startedOn: '2023-02-01', plan: 'monthly', endsOn: '2023-04-01' }, 5), ['2023-03-01']);
});
