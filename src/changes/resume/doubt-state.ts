import { digest } from '../../engine/digest.ts';
import { type Finding, isRefusal, type Refusal } from '../../engine/finding.ts';
import { tryGit } from '../../store/git.ts';
import type { Project } from '../../store/project.ts';
import { type Change, type LocalCopy, loadChange, readLocalCopy } from '../load-change.ts';
import type { Place } from '../place.ts';

/** Why a state file cannot be taken at its word. It writes nothing. */
export async function doubtsAbout(
  { root }: Project,
  loaded: Change | Refusal,
  local: LocalCopy | null,
): Promise<Finding[]> {
  if (isRefusal(loaded)) return [...loaded.findings];
  if (loaded.origin === 'edited') return [{ id: 'state-edited', path: loaded.statePath }];
  return (await isBelievable(root, loaded, local)) ? [] : [{ id: 'state-foreign', path: loaded.statePath }];
}

/** Whether this machine wrote the state. Settings may be edited by hand: those that loosen a gate are confirmed again anyway. */
export function isWrittenHere({ origin, state }: Change, local: LocalCopy | null): boolean {
  if (origin !== 'sealed' || !local) return origin === 'local';
  return digest({ ...state, ...local.state, fields: state.fields, language: state.language }) === digest(state);
}

/** Whether git brought the change as it stands, and nobody has taken it up here. Its files are then no work of this worktree. */
export async function hasOnlyArrived(project: Project, place: Place): Promise<boolean> {
  const [change, local] = [await loadChange(project, place), readLocalCopy(project, place)];
  if (isRefusal(change) || change.origin !== 'sealed') return false;
  return !isWrittenHere(change, local) && (await isBelievable(project.root, change, local));
}

/** The gates check every hash against the tree anyway, so what matters here is that no record was made up or lost. */
async function isBelievable(root: string, change: Change, local: LocalCopy | null): Promise<boolean> {
  if (!local || isWrittenHere(change, local)) return true;
  if (change.origin === 'imported') return false;
  const [theirs, ours] = [change.state, local.state];
  if (theirs.created_at === ours.created_at && theirs.state_version < ours.state_version) return false;
  const query = ['status', '--porcelain', '--ignored', '--', `:(literal)${change.statePath}`];
  const status = await tryGit({ cwd: root }, query);
  return status.code === 0 && status.stdout === '';
}
