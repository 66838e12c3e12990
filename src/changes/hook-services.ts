import { isRefusal } from '../engine/finding.ts';
import { returnTo } from '../engine/transitions.ts';
import { implementation, phaseOf } from '../engine/workflow.ts';
import { POLICY_FORMAT, type Policy } from '../guard/policy.ts';
import type { Changes } from '../guard/respond.ts';
import { readRuntime } from '../store/files.ts';
import { CONFIG, POLICY } from '../store/paths.ts';
import { openProject, projectWithDefaults } from '../store/project.ts';
import { commitChange } from './commit-change.ts';
import { loadChange } from './load-change.ts';
import { activePlaces, governingPlace } from './place.ts';
import { patternOf, writePolicy } from './write-policy.ts';

export const hookServices: Changes = {
  async rebuildPolicy(root) {
    const project = await openProject(root);
    if (!isRefusal(project)) return writePolicy(project);
    // A broken config leaves the last rules in force, except that the config itself may be repaired.
    const last = readRuntime<Policy>(root, POLICY);
    const policy = last?.format === POLICY_FORMAT ? last : await writePolicy(projectWithDefaults(root));
    return { ...policy, rules: [{ pattern: patternOf([CONFIG]), effect: 'allow' }, ...policy.rules] };
  },

  async reopen(root) {
    const project = await openProject(root);
    if (isRefusal(project)) return;
    const place = governingPlace(project, activePlaces(project));
    const change = place && (await loadChange(project, place));
    // When this cannot be recorded, the next gate finds the same edit in the tree.
    if (!change || isRefusal(change) || change.origin !== 'local') return;
    const phase = phaseOf(change.workflow, change.state).writes.find(
      ({ target }) => target === implementation.target,
    )?.reopens;
    if (phase) await commitChange(project, change, { state: returnTo(change.state, phase), events: ['reopened'] });
    await writePolicy(project);
  },
};
