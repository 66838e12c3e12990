import * as v from 'valibot';
import { closedObject } from '../documents/closed-object.ts';
import { conform } from '../documents/conform.ts';
import { parseJson } from '../documents/json.ts';
import { respellings } from '../documents/misspelt-keys.ts';
import { abridge, type Finding, isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';

const RESULTS = ['passed', 'failed', 'blocked'] as const;
const LONGEST_TEXT = 2000;
const trimmed = v.pipe(v.string(), v.trim());
const filled = v.pipe(trimmed, v.nonEmpty('text'));

const answerSchema = v.object({
  packet: v.nullish(trimmed),
  summary: v.nullish(trimmed, ''),
  risks: v.nullish(v.array(trimmed), []),
  acceptance: v.nullish(
    v.array(
      v.object({
        id: v.pipe(trimmed, v.toUpperCase()),
        result: v.pipe(trimmed, v.toLowerCase(), v.picklist(RESULTS)),
        reason: filled,
      }),
    ),
    [],
  ),
  request_checks: v.nullish(v.pipe(v.array(v.object({ id: filled, run: filled })), v.maxLength(10, '<= 10')), []),
});

/** A verdict, or, when it judges no item, a request for more checks. */
export type Answer = v.InferOutput<typeof answerSchema>;

const string = { type: 'string' };

/** The answer's shape, for hosts that can hold a model to one. */
export const ANSWER_JSON_SCHEMA = {
  ...closedObject({
    packet: string,
    summary: string,
    risks: { type: 'array', items: string },
    acceptance: {
      type: 'array',
      items: closedObject({ id: string, result: { ...string, enum: RESULTS }, reason: string }),
    },
    request_checks: { type: 'array', items: closedObject({ id: string, run: string }) },
  }),
  required: [],
};

/** Reads a Verifier's answer, which models like to wrap in prose or a fence. `clean` is applied to its free text. */
export function parseAnswer(text: string, ids: readonly string[], clean: (text: string) => string): Answer | Refusal {
  const fenced = [...text.matchAll(/^[ \t]*(?:```|~~~)(?:json)?\s*(\{[\s\S]*?)^[ \t]*(?:```|~~~)/gim)].at(-1)?.[1];
  const parsed = parseJson(fenced ?? (text.slice(Math.max(0, text.indexOf('{')), text.lastIndexOf('}') + 1) || text));
  const checked = isRefusal(parsed)
    ? parsed
    : (respellings(answerSchema, parsed.data) ?? conform(answerSchema, parsed.data));
  if (isRefusal(checked)) return checked;
  const answer = checked.value;
  if (answer.request_checks.length && !answer.acceptance.length) return answer;

  const open = new Set(ids);
  const extra = answer.acceptance.map(({ id }) => id).filter((id) => !open.delete(id));
  const findings: Finding[] = [];
  if (open.size) findings.push(message('verdict-items-missing', { ids: abridge([...open]) }));
  if (extra.length) findings.push(message('verdict-items-extra', { ids: abridge(extra) }));
  if (findings.length) return refuse('gate', ...findings);

  const keep = (free: string): string => clean(free).replace(new RegExp(`(?<=^.{${LONGEST_TEXT}}).+`, 'su'), '…');
  return {
    packet: answer.packet,
    summary: keep(answer.summary),
    risks: answer.risks.filter(Boolean).map(keep),
    acceptance: answer.acceptance.map((item) => ({ ...item, reason: keep(item.reason) })),
    request_checks: [],
  };
}
