import { digest } from '../../engine/digest.ts';
import type { Message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { withHandoff } from '../../engine/transitions.ts';
import type { Outcome } from '../facts.ts';

/** Whether the user has given one of these answers to this question, about this subject. */
export function isApproved(
  { approvals }: ChangeState,
  question: string,
  subject: string,
  ...choices: string[]
): boolean {
  return approvals.some(
    (each) => each.question === question && each.subject === subject && choices.includes(each.choice),
  );
}

/** Notes in the handoff, once, what the user has let it off, for the Verifier and the report. */
export function waives(state: ChangeState, details: Message[], event: string): Outcome | undefined {
  const noted = state.builder_handoff?.waived ?? [];
  const known = new Set(noted.map(digest));
  const added = details.filter((detail) => !known.has(digest(detail)));
  return added.length
    ? { kind: 'record', state: withHandoff(state, { waived: [...noted, ...added] }), event }
    : undefined;
}
