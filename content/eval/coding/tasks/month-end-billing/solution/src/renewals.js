import { addMonths } from './calendar.js';

const months = { monthly: 1, quarterly: 3, yearly: 12 };

/** The first `count` renewal dates, or all of them if there are fewer. */
export function renewals({ startedOn, plan, endsOn }, count) {
  const days = Array.from({ length: count }, (_, index) => addMonths(startedOn, months[plan] * (index + 1)));
  return days.filter((day) => !endsOn || day < endsOn);
}
