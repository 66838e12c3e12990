import { type Finding, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { defineGate } from '../facts.ts';

/** The finding names the way back, after which `next` goes on. Rebinding is the user's decision, so it is not the remedy. */
export function offBranch(
  { name, workspace: { change_branch: bound } }: ChangeState,
  branch: string | null,
): { findings: Finding[]; remedy: string[] } | null {
  if (bound === null || bound === branch) return null;
  return { findings: [message('off-branch', { name, bound, current: branch ?? 'HEAD' })], remedy: ['next', name] };
}

/** On another branch the files are not the change's, so nothing that the other gates see would be about it. */
export const onItsBranch = defineGate({
  needs: ['branch'],
  when: (state) => state.workspace.change_branch !== null,
  judge(state, { branch }) {
    const away = offBranch(state, branch);
    return away ? { kind: 'stop', refused: 'conflict', ...away } : undefined;
  },
});

/** Two changes that build in one worktree could not tell their files apart. */
export const soleBuilder = defineGate({
  needs: ['building'],
  judge: (_state, { building: [other] }) =>
    other
      ? {
          kind: 'stop',
          refused: 'conflict',
          findings: [message('another-building', { other })],
          remedy: ['pause', other],
        }
      : undefined,
});
