import { type Message, message } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';

const MOST_SHOWN = 5;

const abridged = (lines: Message[]): Message[] =>
  lines.length > MOST_SHOWN
    ? [...lines.slice(0, MOST_SHOWN), message('risks-more', { count: lines.length - MOST_SHOWN })]
    : lines;

/** What a result leaves in doubt. Each kind is abridged apart, so that many of one hide none of another. */
export function riskLines({ verification, builder_handoff: handoff }: ChangeState): Message[] {
  const noted = [...(handoff?.flags ?? []), ...(handoff?.waived ?? [])];
  const kinds = [...new Set(noted.map(({ id }) => id))];
  return [
    verification?.risks.map((risk) => message('risk', { risk })),
    handoff?.known_limits.map((limit) => message('report-limit', { limit })),
    ...kinds.map((kind) => noted.filter(({ id }) => id === kind)),
  ].flatMap((lines = []) => abridged(lines));
}
