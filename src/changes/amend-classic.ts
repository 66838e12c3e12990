import { isRefusal, message, type Refusal } from '../engine/finding.ts';
import { commitChange } from './commit-change.ts';
import type { Context } from './context.ts';
import { classicChange } from './inspect-classic.ts';
import { type Change, versionConflict } from './load-change.ts';
import { type Report, reportOn } from './report.ts';
import { vettedChange } from './resume/vet-state.ts';
import { writePolicy } from './write-policy.ts';

export interface Target {
  name: string | undefined;
  expectedVersion?: number;
}

/** Commits what `amendment` makes of an active Classic change, and asks it again if somebody else wrote first. */
export async function amendClassic(
  context: Context,
  { name, expectedVersion }: Target,
  amendment: (change: Change) => Promise<Parameters<typeof commitChange>[2] | Refusal>,
): Promise<Change | Report> {
  const { project } = context;
  for (;;) {
    const seen = await classicChange(project, name);
    if ('summary' in seen) return seen;
    const change = await vettedChange(context, name);
    if (!change) continue;
    if ('summary' in change) return change;
    const { state } = change;
    if (state.status === 'done')
      return reportOn(project, change, state, { refused: 'gate', findings: [message('change-closed')] });
    const commit = versionConflict(state, expectedVersion) ?? (await amendment(change));
    if (isRefusal(commit)) return reportOn(project, change, state, commit);
    const committed = await commitChange(project, change, commit);
    if (!committed) continue;
    await writePolicy(project);
    return committed;
  }
}
