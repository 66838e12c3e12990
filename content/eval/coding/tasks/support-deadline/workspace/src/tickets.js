import { deadline } from './deadline.js';

const allowedMinutes = { urgent: 60, normal: 480 };

export const dueAt = (ticket) => deadline(ticket.openedAt, allowedMinutes[ticket.priority]);
