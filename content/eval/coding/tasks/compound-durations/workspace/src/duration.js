import { units } from './units.js';

export function parseDuration(text) {
  const match = /^(\d+)([hms])$/.exec(text);
  if (!match) throw new RangeError(`Not a duration: ${text}`);
  return Number(match[1]) * units[match[2]];
}

export const formatDuration = (milliseconds) => `${milliseconds / units.s}s`;
