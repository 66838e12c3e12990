import { message } from '../engine/finding.ts';
import { stepOf } from '../workflows/definition.ts';
import { hasPassed } from '../workflows/gates/verdict.ts';
import { advance, type Request } from './advance.ts';
import type { Context } from './context.ts';
import type { Report } from './report.ts';

const AWAITING = ['verify', 'dispatch-verifier', 'review-tasks', 'delegate'];

/** A verdict that Comet could not capture itself. */
export function submitVerdict(
  context: Context,
  request: Pick<Request, 'name' | 'expectedVersion'>,
  verdict: string,
): Promise<Report> {
  return advance(context, {
    ...request,
    input: { verdict },
    objection: (state, workflow) =>
      AWAITING.includes(stepOf(workflow, state, context.project).action) && !hasPassed(state)
        ? null
        : message('verdict-unexpected'),
  });
}
