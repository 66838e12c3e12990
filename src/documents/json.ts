import { type Refusal, refuse } from '../engine/finding.ts';
import { jsonExcess } from './limits.ts';
import { isLookalike, lookalikeAt } from './lookalikes.ts';
import { conflictIn } from './merge-conflict.ts';

export function parseJson(text: string, path?: string): { data: unknown } | Refusal {
  const excess = jsonExcess(text);
  if (excess) return refuse('gate', { ...excess, path });
  try {
    return { data: JSON.parse(text.trim()) };
  } catch (error) {
    const conflict = path && conflictIn(text);
    if (conflict) return refuse('gate', { ...conflict, path });
    const reason = (error as SyntaxError).message;
    const position = positionOf(reason, text);
    if (/^\s*[[{]/.test(text) && isLookalike(text.charAt(position)))
      return refuse('gate', lookalikeAt(text, position, path));
    const line = text.slice(0, position).split('\n').length;
    return refuse('gate', { id: 'json-invalid', params: { reason }, ...(path && { path, line }) });
  }
}

/** V8 gives either the position of what it stopped at, or the character. */
function positionOf(reason: string, text: string): number {
  const [, token] = reason.match(/^Unexpected token '(.)'/) ?? [];
  if (!token) return Number(reason.match(/position (\d+)/)?.[1] ?? 0) + text.length - text.trimStart().length;
  return Math.max(0, text.replace(/"(?:[^"\\\n]|\\.)*"?/g, (string) => '"'.repeat(string.length)).indexOf(token));
}
