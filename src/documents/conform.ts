import * as v from 'valibot';
import { type Finding, isRefusal, type Refusal, refuse } from '../engine/finding.ts';
import { parseJson } from './json.ts';

export const MOST_FINDINGS = 20;
/** Each fault takes a kilobyte to describe, so among more values than this only the first is looked for. */
const MOST_VALUES = 100_000;

/** An object that keeps unknown keys. Left to itself, valibot would take a list for one. */
export function mapping<Entries extends v.ObjectEntries>(entries: Entries) {
  type Input = v.InferInput<v.LooseObjectSchema<Entries, undefined>>;
  return v.pipe(
    v.custom<Input>((value) => !Array.isArray(value), 'Object'),
    v.looseObject(entries),
  );
}

/** Checks data against a schema. A validation action's message, if it has one, says what is expected. */
export function conform<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
  locate: (keys: string[]) => Pick<Finding, 'path' | 'line'> = () => ({}),
): { value: v.InferOutput<Schema> } | Refusal {
  const check = (abortEarly: boolean) =>
    v.safeParse(schema, data, { abortEarly, message: (issue) => issue.expected ?? issue.type });
  const first = check(true);
  const parsed = first.success || isVast(data) ? first : check(false);
  if (parsed.success) return { value: parsed.output };
  const findings = parsed.issues.slice(0, MOST_FINDINGS).map((issue): Finding => {
    const keys = issue.path?.map(({ key }) => String(key)) ?? [];
    const key = keys.join('.') || '.';
    if (issue.input === undefined) return { id: 'key-missing', params: { key }, ...locate(keys) };
    if (issue.expected === 'never') return { id: 'key-unknown', params: { key }, ...locate(keys) };
    const params = { key, expected: issue.message, received: issue.received.slice(0, 80) };
    return { id: 'value-invalid', params, ...locate(keys) };
  });
  return refuse('gate', ...findings);
}

function isVast(data: unknown): boolean {
  let left = MOST_VALUES;
  const fits = (value: unknown): boolean =>
    --left >= 0 && (!value || typeof value !== 'object' || Object.values(value).every(fits));
  return !fits(data);
}

/** JSON text as a schema's value. */
export function conformJson<Schema extends v.GenericSchema>(
  schema: Schema,
  text: string,
  path?: string,
): { value: v.InferOutput<Schema> } | Refusal {
  const parsed = parseJson(text, path);
  return isRefusal(parsed) ? parsed : conform(schema, parsed.data, () => ({ path }));
}
