import * as v from 'valibot';
import { conform } from '../documents/conform.ts';
import { parseJson } from '../documents/json.ts';
import { respellings } from '../documents/misspelt-keys.ts';
import { isRefusal, type Refusal } from '../engine/finding.ts';
import type { Input } from '../engine/workflow.ts';

const filled = v.pipe(v.string(), v.trim(), v.nonEmpty('text'), v.maxLength(20_000, '<= 20000'));
const handoffSchema = v.object({
  summary: filled,
  acceptance_review: v.nullish(v.array(v.object({ id: filled, note: filled })), []),
  known_limits: v.nullish(v.array(filled), []),
});

/** The Builder's handoff, from `--summary`, from the JSON of `--input`, or from both. */
export function readHandoff(
  summary: string | undefined,
  file: { path: string; text: string } | undefined,
): Input['handoff'] | Refusal {
  if (summary === undefined && !file) return undefined;
  const parsed = file ? parseJson(file.text, file.path) : { data: {} };
  if (isRefusal(parsed)) return parsed;
  const data = summary === undefined ? parsed.data : { ...(parsed.data as object), summary };
  const locate = () => ({ path: file?.path });
  const checked = respellings(handoffSchema, data, locate) ?? conform(handoffSchema, data, locate);
  return isRefusal(checked) ? checked : checked.value;
}
