import { digest } from '../engine/digest.ts';
import { message } from '../engine/finding.ts';
import { withWorkspace } from '../engine/transitions.ts';
import { currentBranch } from '../store/branch.ts';
import type { Target } from './amend-classic.ts';
import { approvalOf, unheard } from './approval.ts';
import { commitChange } from './commit-change.ts';
import type { Context } from './context.ts';
import { versionConflict } from './load-change.ts';
import { ask, type Report, reportOn } from './report.ts';
import { vettedChange } from './resume/vet-state.ts';
import { writePolicy } from './write-policy.ts';

const QUESTION = 'confirm-rebind';

/** Binds a change to the branch that is checked out, or to none when none is. The user chose the branch, so the user decides. */
export async function rebindChange(
  context: Context,
  { name, choose, expectedVersion }: Target & { choose?: string },
): Promise<Report> {
  const { project } = context;
  for (;;) {
    const change = await vettedChange(context, name, true);
    if (!change) continue;
    if ('summary' in change) return change;
    const { state } = change;
    const bound = state.workspace.change_branch;
    const branch = await currentBranch(project.root);
    if (change.retired || bound === null || bound === branch) return reportOn(project, change, state);
    const conflict = versionConflict(state, expectedVersion);
    if (conflict) return reportOn(project, change, state, conflict);

    const subject = digest([change.name, state.created_at, state.state_version, branch]);
    const approval = approvalOf(context, { question: QUESTION, subject }, 'confirm');
    if (!approval) {
      const details = [message('rebind-branches', { bound, current: branch ?? 'HEAD' })];
      return {
        ...reportOn(project, change, state, unheard(choose)),
        continuation: ask(QUESTION, details, ['confirm'], ['state', 'rebind', change.name]),
      };
    }
    const rebound = withWorkspace({ ...state, approvals: [...state.approvals, approval] }, { change_branch: branch });
    const committed = await commitChange(project, change, { state: rebound, events: ['rebind'] });
    if (!committed) continue;
    await writePolicy(project);
    return reportOn(project, committed, committed.state);
  }
}
