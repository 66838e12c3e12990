import { isRefusal } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { withWorkspace } from '../../engine/transitions.ts';
import { currentBranch } from '../../store/branch.ts';
import { commitOf, defaultBranchOf } from '../../store/refs.ts';
import { withStart } from '../../workflows/gates/phase-start.ts';
import { baseSince } from '../base-since.ts';
import type { Context } from '../context.ts';
import type { Gatherer } from '../gather.ts';
import { blankState } from '../load-change.ts';
import type { Place } from '../place.ts';
import { commitBeforeFolder } from './pick-up.ts';

/** The state of a change of which only documents are left. It claims nothing, and takes in the work committed so far. */
export async function stateFromDocuments({ project }: Context, place: Place, facts: Gatherer): Promise<ChangeState> {
  const { root, config } = project;
  const branch = place.workflow.branchOf?.(place.name, config);
  const target = branch === (await currentBranch(root)) ? await mainLine(root) : null;
  const since = target && (await baseSince(root, target));
  const state = withWorkspace(
    { ...blankState(project, place), created_at: new Date().toISOString() },
    since && !isRefusal(since)
      ? { ...since, isolation: 'branch', change_branch: branch, target_branch: target }
      : { base: await commitBeforeFolder(root, place.folder) },
  );
  return withStart(state, await facts.fact('tree', state));
}

async function mainLine(root: string): Promise<string | null> {
  for (const name of [await defaultBranchOf(root, 'origin'), 'main', 'master']) {
    if (name && (await commitOf(root, `refs/heads/${name}`))) return name;
  }
  return null;
}
