import v8 from 'node:v8';

/** Each flag's value while serving, and V8's own. */
const FLAGS = { 'semi-space-growth-factor': [1, 2], 'heap-growing-percent': [30, 0] };

function setFlags(which: 0 | 1): void {
  for (const [flag, values] of Object.entries(FLAGS)) v8.setFlagsFromString(`--${flag}=${values[which]}`);
}

/**
 * V8 answers a steady flow of short-lived views by growing its heap, which a server left open all day would keep.
 * The function returned puts the flags back, since a code cache saved under others is rejected at the next start.
 */
export function keepHeapSmall(): () => void {
  setFlags(0);
  return () => setFlags(1);
}
