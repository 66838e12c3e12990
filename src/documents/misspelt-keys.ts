import { type Finding, type Refusal, refuse } from '../engine/finding.ts';
import { MOST_FINDINGS } from './conform.ts';

/** As much of a valibot schema as says which keys it has. */
interface Shape {
  type: string;
  wrapped?: Shape;
  pipe?: readonly Shape[];
  entries?: Record<string, Shape>;
  item?: Shape;
}

interface Slip {
  key: string;
  meant: string;
  /** Only its case, hyphens or underscores differ. */
  isCertain: boolean;
}

/** Refuses keys that are plainly known ones. Passed over as unknown, they would leave the default in force. */
export function respellings(
  schema: Shape,
  data: unknown,
  locate: (key: string) => Pick<Finding, 'path' | 'line'> = () => ({}),
): Refusal | null {
  const findings = misspeltKeys(schema, data)
    .filter(({ isCertain }) => isCertain)
    .slice(0, MOST_FINDINGS)
    .map(({ key, meant }): Finding => ({ id: 'key-spelling', params: { key, meant }, ...locate(key) }));
  return findings.length ? refuse('gate', ...findings) : null;
}

/** Unknown keys that are a slip away from a known one, by dotted path. Any other may be another tool's. */
export function misspeltKeys(schema: Shape, data: unknown, above = ''): Slip[] {
  const shape = containerIn(schema);
  if (!shape || typeof data !== 'object' || data === null) return [];
  const { entries = {}, item } = shape;
  return Object.entries(data).flatMap(([name, value]) => {
    const known = item ?? (Object.hasOwn(entries, name) ? entries[name] : undefined);
    if (known) return misspeltKeys(known, value, `${above}${name}.`);
    const meant = Object.keys(entries).find((each) => isSlipOf(name, each));
    return meant ? { key: above + name, meant, isCertain: letters(name) === letters(meant) } : [];
  });
}

function containerIn(schema: Shape): Shape | undefined {
  if (schema.entries || schema.item) return schema;
  return (schema.wrapped ? [schema.wrapped] : (schema.pipe ?? [])).map(containerIn).find(Boolean);
}

const LONG_KEY = 8;
const letters = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

function isSlipOf(typed: string, key: string): boolean {
  return isWithin(letters(typed), letters(key), key.length < 3 ? 0 : key.length < LONG_KEY ? 1 : 2);
}

/** Whether so many letters added, dropped, changed or swapped make one word the other. */
function isWithin(a: string, b: string, slips: number): boolean {
  if (a === b) return true;
  if (a[0] === b[0]) return isWithin(a.slice(1), b.slice(1), slips);
  const swapped = a[0] === b[1] && a[1] === b[0] ? [[2, 2]] : [];
  const skips = [[1, 0], [0, 1], [1, 1], ...swapped];
  return slips > 0 && skips.some(([inA, inB]) => isWithin(a.slice(inA), b.slice(inB), slips - 1));
}
