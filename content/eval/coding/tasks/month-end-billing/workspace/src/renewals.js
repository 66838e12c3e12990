import { addMonths } from './calendar.js';

const months = { monthly: 1, quarterly: 3, yearly: 12 };

/** The first `count` renewal dates, or all of them if there are fewer. */
export function renewals({ startedOn, plan, endsOn }, count) {
  const days = [];
  while (days.length < count) {
    const day = addMonths(days.at(-1) ?? startedOn, months[plan]);
    if (endsOn && day > endsOn) break;
    days.push(day);
  }
  return days;
}
