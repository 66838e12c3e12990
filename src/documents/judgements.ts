import { message, type Refusal, refuse } from '../engine/finding.ts';
import type { Input } from '../engine/workflow.ts';

const RESULTS = {
  pass: 'passed',
  fail: 'failed',
  waive: 'waived',
  通过: 'passed',
  失败: 'failed',
  豁免: 'waived',
} as const;
// An entry begins only at an id with its result, so a note may hold any separator.
const ENTRY =
  /(?:^|[\s;,；，])([a-z]\d+|(?:AC|UAT)(?:-[\w.-]+)?)\s*[=＝]\s*(pass|fail|waive|通过|失败|豁免)(?:e?d)?(?![a-z])/gi;

/** Reads "A2=pass; A3=fail: the button is cut off". */
export function parseResults(text: string): NonNullable<Input['results']> | Refusal {
  const [before = '', ...parts] = text.split(ENTRY);
  const results: NonNullable<Input['results']> = [];
  for (let at = 0; at < parts.length; at += 3) {
    const [id = '', word = '', note = ''] = parts.slice(at, at + 3);
    const result = RESULTS[word.toLowerCase() as keyof typeof RESULTS];
    results.push({
      id: id.toUpperCase(),
      result,
      note: note.replace(/^[\s:：]+/, '').replace(/(?<![\s;,；，])[\s;,；，]+$/, ''),
    });
  }
  const hasStray = results.some(({ note }) => /(?:^|[;；])\s*(?:[ARD]|AC-|UAT-)\d+\s*[=＝]/i.test(note));
  const isValid = !before.trim() && !hasStray && new Set(results.map(({ id }) => id)).size === results.length;
  return isValid ? results : refuse('usage', message('results-invalid', { text: text.slice(0, 200) }));
}
