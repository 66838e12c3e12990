import type { ChangeState } from '../../engine/state.ts';
import type { FileChange } from '../../store/git.ts';
import { askGit, commitOf, differences, sinceParting } from '../../store/refs.ts';
import { isIsolated, type Route } from './record.ts';

/** The refs of the branch that the work is going to. */
function destinations(state: ChangeState, { branch, target, remote }: Route): string[] {
  return [
    isIsolated(state) ? `refs/heads/${target}` : `refs/remotes/${remote}/${branch}`,
    `refs/remotes/${remote}/${target}`,
  ];
}

/**
 * What has been committed and did not come from where the work is going. A change answers for all that is on a branch
 * of its own, whoever put it there, and elsewhere only for what is later than its base.
 */
export async function commitsToSend(root: string, state: ChangeState, route: Route): Promise<FileChange[]> {
  const base = state.workspace.base && (await commitOf(root, state.workspace.base));
  const sinceBase = base ? await differences(root, base, 'HEAD') : null;
  let changes = isIsolated(state) ? null : sinceBase;
  for (const source of destinations(state, route)) {
    const own = await sinceParting(root, 'HEAD', source);
    const paths = new Set(own?.map(({ path }) => path));
    if (own) changes = changes?.filter(({ path }) => paths.has(path)) ?? own;
  }
  return changes ?? sinceBase ?? [];
}

/** The flag with which reopening takes in all that a change's own branch has committed. */
export async function sinceFlag(root: string, state: ChangeState, route: Route): Promise<string> {
  const tips = await Promise.all(destinations(state, route).map((ref) => commitOf(root, ref)));
  const fork = isIsolated(state) && (await askGit(root, 'merge-base', 'HEAD', ...tips.flatMap((tip) => tip ?? [])));
  return fork ? ` --since ${fork.slice(0, 12)}` : '';
}
