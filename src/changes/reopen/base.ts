import { isRefusal } from '../../engine/finding.ts';
import type { ChangeState, Versions } from '../../engine/state.ts';
import { withWorkspace } from '../../engine/transitions.ts';
import { forkPoint, mainLines } from '../../evidence/base.ts';
import type { Snapshot } from '../../evidence/snapshot.ts';
import type { Project } from '../../store/project.ts';
import { verifiedVersions } from '../../workflows/gates/handoff.ts';
import { withBase } from '../../workflows/gates/phase-start.ts';
import { hasPassed } from '../../workflows/gates/verdict.ts';
import type { Context } from '../context.ts';
import { gatherer, uncommittedPaths } from '../gather.ts';
import { loadChange } from '../load-change.ts';
import { type Place, retiredPlaces } from '../place.ts';

/**
 * The state with a base from which the scope is the change's own work and what was done to it since. Two things would
 * otherwise swell it: all that the main line gained after merging the change, and the work of later changes.
 * `takenIn` are more files for the scope, with the versions that they start from.
 */
export async function rebased(
  context: Context,
  place: Place,
  state: ChangeState,
  takenIn: Versions,
): Promise<{ state: ChangeState; snapshot: Snapshot; isMerged: boolean }> {
  const snapshot = await gatherer(context, place).snapshot(state);
  const { repository, changes } = snapshot;
  const own = verifiedVersions(state);
  const later = await verifiedLater(context.project, state, snapshot);
  const others = changes.flatMap(({ path, to }) => (!(path in own) && later[path] === to ? [[path, to]] : []));

  const merged = await forkPoint(repository, await mainLines(repository, [state.reopened_from ?? ''], 'merged'));
  const starts = changes.flatMap(({ path, from }) => (path in own ? [[path, from]] : []));
  const base = merged ? { id: merged, pins: Object.fromEntries(starts) } : snapshot.base;
  const followed = withBase(state, { base });
  const pins = { ...takenIn, ...followed.workspace.base_pins, ...Object.fromEntries(others) };
  const left_out = repository.head ? await stillTheUsers(context, state) : state.workspace.left_out;
  return { state: withWorkspace(followed, { base_pins: pins, left_out }), snapshot, isMerged: Boolean(merged) };
}

/** A file that was left out and has been committed since goes wherever the branch goes, so it must be verified. */
async function stillTheUsers(context: Context, { workspace }: ChangeState): Promise<Versions> {
  const files = Object.entries(workspace.left_out);
  const uncommitted = new Set(files.length ? await uncommittedPaths(context) : []);
  return Object.fromEntries(files.filter(([file]) => uncommitted.has(file)));
}

/** What the changes that were archived after this one verified. They are among the files that differ from its base. */
async function verifiedLater(project: Project, state: ChangeState, { changes }: Snapshot): Promise<Versions> {
  const differing = new Set(changes.map(({ path }) => path));
  const passedAt = ({ history }: ChangeState): string => history.at(-1)?.completed_at ?? '';
  const later: ChangeState[] = [];
  const folders = new Set(changes.map(({ path }) => path.slice(0, path.lastIndexOf('/'))));
  const touched = retiredPlaces(project, (_name, folder) => folders.has(folder));
  for (const place of touched.filter(({ statePath }) => differing.has(statePath))) {
    const other = await loadChange(project, place);
    if (!isRefusal(other) && other.origin === 'sealed' && other.state.archived && hasPassed(other.state))
      if (passedAt(other.state) > passedAt(state)) later.push(other.state);
  }
  return Object.assign({}, ...later.sort((a, b) => (passedAt(a) < passedAt(b) ? -1 : 1)).map(verifiedVersions));
}
