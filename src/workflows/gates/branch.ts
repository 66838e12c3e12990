import { message } from '../../engine/finding.ts';
import { defineGate } from '../facts.ts';

/** On another branch the files are not the change's, so nothing that the other gates see would be about it. */
export const onItsBranch = defineGate({
  needs: ['branch'],
  when: (state) => state.workspace.change_branch !== null,
  judge({ name, workspace: { change_branch: bound } }, { branch }) {
    if (bound === null || bound === branch) return undefined;
    const finding = message('off-branch', { name, bound, current: branch ?? 'HEAD' });
    return { kind: 'stop', refused: 'conflict', findings: [finding], remedy: ['state', 'rebind', name] };
  },
});
