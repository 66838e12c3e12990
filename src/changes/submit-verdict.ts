import { message } from '../engine/finding.ts';
import { phaseOf } from '../engine/workflow.ts';
import { hasPassed } from '../workflows/gates/verdict.ts';
import { advance, type Request } from './advance.ts';
import type { Context } from './context.ts';
import type { Report } from './report.ts';

const AWAITING = ['verify', 'dispatch-verifier'];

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
      AWAITING.includes(phaseOf(workflow, state).step(state, 'batch').action) && !hasPassed(state)
        ? null
        : message('verdict-unexpected'),
  });
}
