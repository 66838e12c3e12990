import type { ChangeState } from '../../engine/state.ts';
import { withWorkspace } from '../../engine/transitions.ts';
import { defineGate, type Gate, type Tree } from '../facts.ts';

// What the files were when a phase began.

export function withBase(state: ChangeState, { base }: Pick<Tree, 'base'>): ChangeState {
  // A guess is made anew each time, so that fetching the recorded base ends the doubt.
  return base.isGuess ? state : withWorkspace(state, { base: base.id, base_pins: base.pins });
}

export function withStart(state: ChangeState, tree: Tree, guarded = tree.guarded): ChangeState {
  return withWorkspace(withBase(state, tree), { phase_start: tree.versions, guarded });
}

/** Guarded files that the user has yet to see stay as they were last seen. */
export const withStartNoted = (state: ChangeState, tree: Tree): ChangeState =>
  withStart(state, tree, state.workspace.guarded ?? tree.guarded);

/** Notes how the files stand, so that the phase's end can tell what was written during it. */
export const startNoted = defineGate({
  needs: ['tree'],
  opensPhase: true,
  when: (state) => state.workspace.phase_start === null,
  judge: (state, { tree }) => ({
    kind: 'record',
    state: withStartNoted(state, tree),
    event: 'phase-started',
  }),
});

/** Reopening moves the files in one transaction and notes them in a second, and may be killed in between. */
export const isHalfReopened = ({ reopened_from, workspace }: ChangeState): boolean =>
  reopened_from !== null && workspace.guarded === null;

export const reopeningNoted: Gate = { ...startNoted, opensPhase: false, when: isHalfReopened };
