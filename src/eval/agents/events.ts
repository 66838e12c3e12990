import * as v from 'valibot';
import { parseJson } from '../../documents/json.ts';
import { isRefusal } from '../../engine/finding.ts';

/** The JSON values in a host's output: one a line, or one document, which may be a list of them. */
export function valuesIn(output: string): unknown[] {
  const whole = parseJson(output);
  if (!isRefusal(whole)) return [whole.data].flat();
  return output.split('\n').flatMap((line) => {
    const parsed = line.startsWith('{') && parseJson(line);
    return !parsed || isRefusal(parsed) ? [] : [parsed.data];
  });
}

/** The values of this shape. A host may add events of its own at any release, so the others are passed over. */
export function matching<Schema extends v.GenericSchema>(schema: Schema, values: unknown[]): v.InferOutput<Schema>[] {
  return values.flatMap((value) => {
    const parsed = v.safeParse(schema, value);
    return parsed.success ? [parsed.output] : [];
  });
}

/** A figure that a host may leave out. */
export const figure = v.nullish(v.number(), 0);
