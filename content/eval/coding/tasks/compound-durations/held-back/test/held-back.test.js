import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatDuration, parseDuration } from '../src/duration.js';

test('compound and decimal durations are read', () => {
  const cases = {
    '1h30m': 5_400_000,
    '2m 15s': 135_000,
    '5ms': 5,
    '1m5ms': 60_005,
    '1d': 86_400_000,
    '1.5h': 5_400_000,
    '1.005s': 1005,
    '0.6ms': 1,
    '0s': 0,
  };
  for (const [text, expected] of Object.entries(cases)) assert.equal(parseDuration(text), expected, text);
});

test('anything else is refused', () => {
  for (const text of ['', ' ', '10', '-5s', '30m1h', '1s1s', '1h30', '1hx', 'x1h', '1.2.3s', '1w']) {
    assert.throws(() => parseDuration(text), RangeError, text);
  }
});

test('durations are written without zero parts', () => {
  assert.deepEqual(
    [0, 3_600_005, 90_061_001].map((value) => formatDuration(value)),
    ['0ms', '1h5ms', '1d1h1m1s1ms'],
  );
});
