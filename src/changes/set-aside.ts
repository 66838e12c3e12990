import { digest } from '../engine/digest.ts';
import { withApproval, withoutQuestion } from '../engine/transitions.ts';
import { amendChange, type Target } from './amend-change.ts';
import { confirmationOf } from './approval.ts';
import type { Context } from './context.ts';
import { versionConflict } from './load-change.ts';
import { retirementFolder } from './place.ts';
import type { Report } from './report.ts';

/** Pauses or cancels a change. Either lifts the guard, so either is the user's decision. */
export async function setAside(
  context: Context,
  action: 'pause' | 'cancel',
  { name, choose, expectedVersion }: Target & { choose: string | undefined },
): Promise<Report> {
  const { project } = context;
  const { report } = await amendChange(context, { name }, async (change) => {
    const { state } = change;
    if (change.retired || (action === 'pause' && state.paused)) return {};
    const conflict = versionConflict(state, expectedVersion);
    if (conflict) return conflict;

    const subject = digest([change.name, state.created_at, state.state_version]);
    const command = [action, change.name];
    const answer = confirmationOf(context, { question: `confirm-${action}`, subject }, { choose, command });
    if ('continuation' in answer) return answer;
    const approved = withApproval(state, answer);
    if (action === 'pause') return { commit: { state: { ...approved, paused: true }, events: ['paused'] } };
    return {
      commit: {
        state: { ...withoutQuestion(approved), status: 'done', cancelled: true, paused: false },
        events: ['cancelled'],
        retireTo: retirementFolder(project, change.workflow.layout(project.config).cancelled, change.name, answer.at),
      },
    };
  });
  return report;
}
