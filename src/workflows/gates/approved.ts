import type { ChangeState } from '../../engine/state.ts';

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
