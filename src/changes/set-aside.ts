import { digest } from '../engine/digest.ts';
import type { ChangeState } from '../engine/state.ts';
import { withoutQuestion } from '../engine/transitions.ts';
import { approvalOf, unheard } from './approval.ts';
import { commitChange } from './commit-change.ts';
import type { Context } from './context.ts';
import { versionConflict } from './load-change.ts';
import { retirementFolder } from './place.ts';
import { ask, type Report, reportOn } from './report.ts';
import { vettedChange } from './resume/vet-state.ts';
import { writePolicy } from './write-policy.ts';

interface Request {
  name: string | undefined;
  choose: string | undefined;
  expectedVersion: number | undefined;
}

/** Pauses or cancels a change. Either lifts the guard, so either is the user's decision. */
export async function setAside(context: Context, action: 'pause' | 'cancel', request: Request): Promise<Report> {
  const { project } = context;
  for (;;) {
    const change = await vettedChange(context, request.name);
    if (!change) continue;
    if ('summary' in change) return change;
    const { state } = change;
    if (change.retired || (action === 'pause' && state.paused)) return reportOn(project, change, state);
    const conflict = versionConflict(state, request.expectedVersion);
    if (conflict) return reportOn(project, change, state, conflict);

    const question = `confirm-${action}`;
    const subject = digest([change.name, state.created_at, state.state_version]);
    const approval = approvalOf(context, { question, subject }, 'confirm');
    if (!approval) {
      return {
        ...reportOn(project, change, state, unheard(request.choose)),
        continuation: ask(question, [], ['confirm'], [action, change.name]),
      };
    }
    const approved: ChangeState = { ...state, approvals: [...state.approvals, approval] };
    const committed = await commitChange(
      project,
      change,
      action === 'pause'
        ? { state: { ...approved, paused: true }, events: ['paused'] }
        : {
            state: { ...withoutQuestion(approved), status: 'done', cancelled: true, paused: false },
            events: ['cancelled'],
            retireTo: retirementFolder(
              project,
              change.workflow.layout(project.config).cancelled,
              change.name,
              approval.at,
            ),
          },
    );
    if (!committed) continue;
    await writePolicy(project);
    return reportOn(project, committed, committed.state);
  }
}
