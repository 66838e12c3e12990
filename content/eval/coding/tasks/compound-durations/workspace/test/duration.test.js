import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatDuration, parseDuration } from '../src/duration.js';

test('one unit is read and written', () => {
  assert.equal(parseDuration('2m'), 120_000);
  assert.equal(formatDuration(5000), '5s');
  assert.throws(() => parseDuration('soon'), RangeError);
});
