import { abridge, type Finding, message } from '../../engine/finding.ts';
import { sourceRuleOf } from '../../engine/workflow.ts';
import { currentBranch } from '../../store/branch.ts';
import type { Project } from '../../store/project.ts';
import { movedSinceHandoff } from '../../workflows/gates/handoff.ts';
import { changedParts } from '../../workflows/gates/requirements.ts';
import type { Gatherer } from '../gather.ts';
import type { Change } from '../load-change.ts';

/** How this checkout differs from the one in which the state was written. */
export async function differencesHere(project: Project, change: Change, facts: Gatherer): Promise<Finding[]> {
  const { status, workspace } = change.state;
  if (status === 'done') return [];
  const found: Finding[] = [];
  const recorded = workspace.change_branch ?? workspace.last_seen?.branch;
  const current = await currentBranch(project.root);
  if (recorded && recorded !== current)
    found.push(message('resume-branch-differs', { recorded, current: current ?? 'HEAD' }));
  const folder = workspace.last_seen?.folder ?? change.folder;
  if (folder !== change.folder)
    found.push(message('resume-root-differs', { recorded: folder, current: change.folder }));
  return [...found, ...(await workDifferences(change, facts))];
}

/** Only a handoff records the files, so before the first one there is nothing to compare. */
async function workDifferences(change: Change, facts: Gatherer): Promise<Finding[]> {
  const { state } = change;
  const { builder_handoff: handoff, confirmed } = state;
  if (!handoff) return [];
  const tree = await facts.fact('tree', state);
  if (!sourceRuleOf(change.workflow, state)?.reopens) {
    // A repair may have edited any file since, but is unlikely to have undone one wholly.
    const missing = handoff.scope.flatMap(({ path }) => (path in tree.versions ? [] : path));
    // Unless the base has come to hold it, as after a merge.
    const isBuried = tree.base.id !== state.workspace.base || state.reopened_from !== null;
    return missing.length && !isBuried ? [message('resume-work-missing', { paths: abridge(missing) })] : [];
  }
  const found: Finding[] = [];
  if (handoff.fingerprint !== tree.fingerprint) {
    const paths = abridge(movedSinceHandoff(state, tree));
    found.push(paths ? message('resume-tree-differs', { paths }) : message('resume-base-differs'));
  }
  const requirements = await facts.fact('requirements', state);
  const parts = confirmed?.hash === requirements.hash ? [] : changedParts(state, requirements);
  if (parts.length) found.push(message('resume-documents-differ', { parts: abridge(parts) }));
  return found;
}
