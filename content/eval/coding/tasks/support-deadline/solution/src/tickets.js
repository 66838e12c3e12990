import { deadline } from './deadline.js';

const allowedMinutes = { urgent: 60, normal: 480 };

export function dueAt({ openedAt, priority }) {
  const minutes = allowedMinutes[priority];
  return priority === 'urgent' ? new Date(openedAt.getTime() + minutes * 60_000) : deadline(openedAt, minutes);
}
