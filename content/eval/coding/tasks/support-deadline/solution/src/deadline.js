import { office } from './calendar.js';

export function deadline(openedAt, minutes, { shifts, holidays } = office) {
  if (Object.values(shifts).flat().length === 0) throw new RangeError('The calendar has no shifts');
  let left = minutes * 60_000;
  for (const date = new Date(openedAt); ; date.setUTCDate(date.getUTCDate() + 1)) {
    const day = date.toISOString().slice(0, 10);
    if (holidays.includes(day)) continue;
    for (const shift of shifts[date.getUTCDay()] ?? []) {
      const [opens, closes] = shift.map((time) => Date.parse(`${day}T${time}Z`));
      const start = Math.max(opens, openedAt.getTime());
      if (start >= closes) continue;
      if (start + left <= closes) return new Date(start + left);
      left -= closes - start;
    }
  }
}
