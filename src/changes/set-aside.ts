import { digest } from '../engine/digest.ts';
import { isRefusal, message } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import { withoutQuestion } from '../engine/transitions.ts';
import { approvalOf } from './approval.ts';
import { commitChange } from './commit-change.ts';
import type { Context } from './context.ts';
import { loadChange, versionConflict } from './load-change.ts';
import { findPlace, retirementFolder } from './place.ts';
import { ask, type Remarks, type Report, refusalReport, reportOn } from './report.ts';
import { vetState } from './vet-state.ts';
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
    const place = findPlace(project, request.name);
    if (isRefusal(place)) return refusalReport(place);
    const loaded = await loadChange(project, place);
    const vetted =
      !isRefusal(loaded) && (place.retired || loaded.origin === 'local')
        ? { change: loaded }
        : await vetState(context, place, loaded, undefined);
    if ('summary' in vetted) return vetted;
    const { change } = vetted;
    if (!change) continue;
    const { state } = change;
    if (place.retired || (action === 'pause' && state.paused)) return reportOn(project, place, state);
    const conflict = versionConflict(state, request.expectedVersion);
    if (conflict) return reportOn(project, place, state, conflict);

    const question = `confirm-${action}`;
    const subject = digest([place.name, state.created_at, state.state_version]);
    const approval = approvalOf(context, { question, subject }, 'confirm');
    if (!approval) {
      const remarks = request.choose
        ? ({ refused: 'gate', findings: [message('approval-needs-turn')] } satisfies Remarks)
        : {};
      return {
        ...reportOn(project, place, state, remarks),
        continuation: ask(question, [], ['confirm'], [action, place.name]),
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
              place.workflow.layout(project.config).cancelled,
              place.name,
              approval.at,
            ),
          },
    );
    if (!committed) continue;
    await writePolicy(project);
    return reportOn(project, committed, committed.state);
  }
}
