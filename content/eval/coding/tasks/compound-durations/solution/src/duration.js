import { units } from './units.js';

const parts = Object.keys(units).map((unit) => `(?:(\\d+(?:\\.\\d+)?)${unit} *)?`);
const duration = new RegExp(`^${parts.join('')}$`);

export function parseDuration(text) {
  const match = text && duration.exec(text);
  if (!match) throw new RangeError(`Not a duration: ${text}`);
  return Math.round(Object.values(units).reduce((sum, size, index) => sum + size * Number(match[index + 1] ?? 0), 0));
}

export function formatDuration(milliseconds) {
  let rest = milliseconds;
  let text = '';
  for (const [unit, size] of Object.entries(units)) {
    if (rest >= size) text += `${Math.floor(rest / size)}${unit}`;
    rest %= size;
  }
  return text || '0ms';
}
