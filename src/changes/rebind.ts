import { digest } from '../engine/digest.ts';
import { message } from '../engine/finding.ts';
import { withApproval, withWorkspace } from '../engine/transitions.ts';
import { currentBranch } from '../store/branch.ts';
import { amendChange, type Target } from './amend-change.ts';
import { confirmationOf } from './approval.ts';
import type { Context } from './context.ts';
import { versionConflict } from './load-change.ts';
import type { Report } from './report.ts';

const QUESTION = 'confirm-rebind';

/** Binds a change to the branch that is checked out, or to none when none is. The user chose the branch, so the user decides. */
export async function rebindChange(
  context: Context,
  { name, choose, expectedVersion }: Target & { choose?: string },
): Promise<Report> {
  const { report } = await amendChange(context, { name, rebinds: true }, async (change) => {
    const { state } = change;
    const bound = state.workspace.change_branch;
    const branch = await currentBranch(context.project.root);
    if (change.retired || bound === null || bound === branch) return {};
    const conflict = versionConflict(state, expectedVersion);
    if (conflict) return conflict;

    const about = { question: QUESTION, subject: digest([change.name, state.created_at, state.state_version, branch]) };
    const details = [message('rebind-branches', { bound, current: branch ?? 'HEAD' })];
    const answer = confirmationOf(context, about, { choose, details, command: ['state', 'rebind', change.name] });
    if ('continuation' in answer) return answer;
    const rebound = withWorkspace(withApproval(state, answer), { change_branch: branch });
    return { commit: { state: rebound, events: ['rebind'] } };
  });
  return report;
}
