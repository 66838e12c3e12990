import assert from 'node:assert/strict';
import { test } from 'node:test';
import { deadline } from '../src/deadline.js';
import { dueAt } from '../src/tickets.js';

process.env.TZ = 'Asia/Tokyo';
const december = (time) => new Date(`2024-12-${time}Z`);

for (const [name, opened, minutes, due] of [
  ['lunch is skipped and seconds are kept', '02T11:30:20', 60, '02T13:30:20'],
  ['a weekend is skipped', '06T17:00', 60, '09T09:30'],
  ['holidays are skipped', '24T17:00', 60, '27T09:30'],
  ['counting starts at the next shift', '02T12:15', 10, '02T13:10'],
  ['a shift used up exactly ends there', '02T06:00', 450, '02T17:30'],
]) {
  test(name, () => {
    const openedAt = december(opened);
    assert.deepEqual(deadline(openedAt, minutes), december(due));
    assert.deepEqual(openedAt, december(opened));
  });
}

test('another calendar is used, unless it has no shifts', () => {
  const sundays = { shifts: { 0: [['10:00', '11:00']] }, holidays: [] };
  assert.deepEqual(deadline(december('02T09:00'), 150, sundays), december('22T10:30'));
  assert.throws(() => deadline(december('02T09:00'), 1, { shifts: { 1: [] }, holidays: [] }), RangeError);
});

test('only urgent tickets count around the clock', () => {
  assert.deepEqual(dueAt({ openedAt: december('07T23:30'), priority: 'urgent' }), december('08T00:30'));
  assert.deepEqual(dueAt({ openedAt: december('07T23:30'), priority: 'normal' }), december('10T09:30'));
});
