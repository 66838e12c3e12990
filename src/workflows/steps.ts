import { isCoordinating } from '../delegation/records.ts';
import { type Message, message } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import { exists } from '../store/files.ts';
import type { Project } from '../store/project.ts';
import type { Step } from './definition.ts';
import { delegationStep } from './delegation-step.ts';
import { doubtsOf, lastRound } from './gates/repair.ts';
import { repairsOf } from './gates/verdict.ts';

const CHANGE_APPROACH_AFTER = 2;

export const CODEGRAPH_INDEX = '.codegraph/codegraph.db';

/** What the project offers an agent that is finding its way through the code. */
export function investigationAids(root: string): Message[] {
  return exists(root, CODEGRAPH_INDEX) ? [message('guide-codegraph')] : [];
}

export function buildStep(state: ChangeState, project: Project): Step {
  return isCoordinating(state) ? delegationStep(state, project, ownWork(state)) : ownWork(state);
}

function ownWork(state: ChangeState): Step {
  const { loop } = state;
  const args = ['--summary', '<what you built>'];
  const round = lastRound(state);
  if (!round?.outcome.endsWith('fail')) {
    return { action: 'builder-handoff', guidance: [message('guide-build')], reminder: [], args };
  }
  const failures = repairsOf(round);
  const advice = message(loop.no_progress_count >= CHANGE_APPROACH_AFTER ? 'guide-rethink' : 'guide-repair');
  const reminder = [advice, ...doubtsOf(state)];
  return { action: 'repair', guidance: [...failures, ...reminder], reminder, args };
}

export function verifyStep({ loop }: ChangeState): Step {
  return loop.dispatched
    ? {
        action: 'dispatch-verifier',
        guidance: [message('guide-dispatch')],
        reminder: [message('guide-dispatch')],
        args: [],
      }
    : { action: 'verify', guidance: [message('guide-verify')], reminder: [], args: [] };
}

export function archiveStep(): Step {
  return { action: 'archive', guidance: [], reminder: [], args: [] };
}
