import { message, type Refusal, refuse } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import { commitChange } from './commit-change.ts';
import type { Context } from './context.ts';
import { writePolicy } from './hook/write-policy.ts';
import { type Change, versionConflict } from './load-change.ts';
import type { Continuation, Remarks, Report } from './report.ts';
import { reportOn } from './report-on.ts';
import { vettedChange } from './resume/vet-state.ts';

export interface Target {
  name: string | undefined;
  expectedVersion?: number;
}

/** What to write, if anything, and what to say. */
export interface Amendment extends Remarks {
  commit?: Parameters<typeof commitChange>[2];
  /** Takes the place of the change's own next step. */
  continuation?: Continuation;
}

export interface Amended {
  report: Report;
  /** The new state, when one was written. */
  state?: ChangeState;
}

/** Alters a change without asking its gates. `amend` is asked again if somebody else wrote first. */
export async function amendChange(
  context: Context,
  { name, rebinds }: Pick<Target, 'name'> & { rebinds?: boolean },
  amend: (change: Change) => Promise<Amendment>,
): Promise<Amended> {
  const { project } = context;
  for (;;) {
    const change = await vettedChange(context, name, rebinds);
    if (!change) continue;
    if ('summary' in change) return { report: change };
    const { commit, continuation, ...remarks } = await amend(change);
    const now = commit ? await commitChange(project, change, commit) : change;
    if (!now) continue;
    if (commit) await writePolicy(project);
    const report = { ...reportOn(project, now, now.state, remarks), ...(continuation && { continuation }) };
    return { report, state: commit && now.state };
  }
}

/** Why a change cannot be edited: it is over, or it is not at the version that the caller saw. */
export function objectionToEditing({ state }: Change, { expectedVersion }: Target): Refusal | null {
  return state.status === 'done' ? refuse('gate', message('change-closed')) : versionConflict(state, expectedVersion);
}
