import path from 'node:path';
import { readWorker } from '../delegation/places.ts';
import { isFolderName, isName } from '../documents/names.ts';
import { abridge, type Message, message, type Refusal, refuse } from '../engine/finding.ts';
import { checkoutOf } from '../store/branch.ts';
import { exists, listFolder, relativeTo } from '../store/files.ts';
import { fileName, KEPT, RUNTIME, SELECTION, WORKTREES } from '../store/paths.ts';
import type { Project } from '../store/project.ts';
import { readSelection } from '../store/selection.ts';
import type { Definition } from '../workflows/definition.ts';
import { WORKFLOWS } from '../workflows/registry.ts';

export const DATED = /^\d{4}-\d\d-\d\d-(.+?)(?:\.\d+)?$/;

/** What captured answers are filed under while tasks' packets are out. */
export const TASK_PACKETS = 'tasks';

/** Where one change's files are. Paths are relative to the project. */
export interface Place {
  workflow: Definition;
  name: string;
  folder: string;
  statePath: string;
  companionPath: string | undefined;
  /** Its data on this machine: the last state written here, logs, and the Verifier's packet. */
  runtime: string;
  /** Archived or cancelled. */
  retired: boolean;
}

export function placeOf(project: Project, usual: Definition, name: string, retiredTo?: string): Place {
  const folder = retiredTo ?? `${usual.layout(project.config).changes}/${name}`;
  const workflow = usual.variantAt?.(project, folder) ?? usual;
  const runtime = `${RUNTIME}/${workflow.id}/changes/${name}`;
  const [first, ...others] = workflow.stateFiles;
  const other = others.find(
    (file) => exists(project.root, `${folder}/${file}`) && !exists(project.root, `${folder}/${first}`),
  );
  return {
    workflow,
    name,
    folder,
    statePath: `${folder}/${other ?? first}`,
    companionPath: workflow.companionFile && `${folder}/${workflow.companionFile}`,
    runtime,
    retired: retiredTo !== undefined,
  };
}

export const localFiles = ({ runtime }: Place) => ({
  state: `${runtime}/state.json`,
  work: `${runtime}/work.json`,
  unaccounted: `${runtime}/unaccounted.json`,
  unreported: `${runtime}/unreported.json`,
  hookSeen: `${runtime}/hook-seen.json`,
  audited: `${runtime}/audited.json`,
  packet: `${runtime}/packet.md`,
  answers: `${runtime}/answers.jsonl`,
  judged: (fingerprint: string) => `${runtime}/judged/${fingerprint.replace(/\W/g, '')}.json`,
  log: (check: string) => `${runtime}/logs/${fileName(check)}.log`,
});

/** The lock that a command holds while it takes the change through its gates. */
export const lockOf = ({ workflow, name }: Place): string => `${workflow.id}-${name}`;

/** The snapshots of the change that was archived last, for reopening it before its files are committed. */
export const keptObjects = (archived: string): string => `${KEPT}/${path.posix.basename(archived)}`;

const hasDocuments = ({ root }: Project, { workflow, folder }: Place): boolean =>
  workflow.fromDocuments?.liesIn(root, folder) ?? false;

/** A folder is a change while it has a state file, or had one here. With only documents, somebody must be at work on it. */
function kindOf(project: Project, place: Place): 'active' | 'dormant' | null {
  const { root } = project;
  const { name, workflow } = place;
  if (exists(root, place.statePath) || (exists(root, place.folder) && exists(root, localFiles(place).state)))
    return 'active';
  if (!hasDocuments(project, place)) return null;
  return [readSelection(root)?.change, workflow.fromDocuments?.current(root)].includes(name) ? 'active' : 'dormant';
}

/** The changes that are not retired. A dormant one has only documents, and guards nothing until `next` takes it up. */
export function openPlaces(project: Project): Record<'active' | 'dormant', Place[]> {
  const places: Record<'active' | 'dormant', Place[]> = { active: [], dormant: [] };
  for (const workflow of WORKFLOWS) {
    for (const entry of listFolder(project.root, workflow.layout(project.config).changes)) {
      const { name } = entry;
      if (entry.isFile() || !(workflow.fromDocuments ? isFolderName(name) : isName(name))) continue;
      const place = placeOf(project, workflow, name);
      const kind = kindOf(project, place);
      if (kind) places[kind].push(place);
    }
  }
  return places;
}

export const activePlaces = (project: Project): Place[] => openPlaces(project).active;

/**
 * Oldest first. This is the only listing whose cost grows with history, so only what asks for history calls it.
 * A folder that is not wanted is not looked into, which is most of that cost.
 */
export function retiredPlaces(project: Project, isWanted = (_name: string, _folder: string): boolean => true): Place[] {
  const places = WORKFLOWS.flatMap((workflow) => {
    const { archive, cancelled } = workflow.layout(project.config);
    return [cancelled, archive].flatMap((parent) =>
      listFolder(project.root, parent).flatMap(({ name: dated }) => {
        const name = dated.match(DATED)?.[1];
        const folder = `${parent}/${dated}`;
        const place = name && isWanted(name, folder) && placeOf(project, workflow, name, folder);
        return place && (exists(project.root, place.statePath) || hasDocuments(project, place)) ? { dated, place } : [];
      }),
    );
  });
  return places.sort((a, b) => Number(a.dated > b.dated) - Number(a.dated < b.dated)).map(({ place }) => place);
}

/** A dated folder that is not taken. A name has no dot, so the counter is never read as part of one. */
export function retirementFolder({ root }: Project, parent: string, name: string, now: string): string {
  const folder = `${parent}/${now.slice(0, 10)}-${name}`;
  let free = folder;
  for (let count = 2; exists(root, free); count++) free = `${folder}.${count}`;
  return free;
}

/** The change that governs the worktree: the selected one, or the only one. */
export function governingPlace({ root }: Project, active: Place[]): Place | undefined {
  const selection = readSelection(root);
  const selected = active.find(
    ({ name, workflow }) => name === selection?.change && workflow.id === selection.workflow,
  );
  return selected ?? (active.length === 1 ? active[0] : undefined);
}

export function nameRefusal(name: string): Refusal | null {
  return isName(name) ? null : refuse('usage', message('name-invalid', { name: JSON.stringify(name.slice(0, 120)) }));
}

/** The project's folder in the worktree that Comet makes for a change. */
export const worktreeOf = (root: string, name: string, worktree = `${WORKTREES}/${name}`): string =>
  path.posix.join(worktree, relativeTo(checkoutOf(root) ?? root, root) ?? '');

/** Points to the worktrees that Comet made, for an agent that has lost its way there. */
export function worktreePointers({ root }: Project, only?: string): Message[] {
  return listFolder(root, WORKTREES).flatMap(({ name }) => {
    // A task's worktree has a dot in its name, which no change has.
    if (name.includes('.') || (only !== undefined && name !== only)) return [];
    const folder = worktreeOf(root, name);
    const isActiveThere = WORKFLOWS.some(({ id }) =>
      exists(root, `${folder}/${RUNTIME}/${id}/changes/${name}/state.json`),
    );
    return isActiveThere ? message('change-in-worktree', { name, folder }) : [];
  });
}

export function findPlace(project: Project, name: string | undefined): Place | Refusal {
  const { active, dormant } = openPlaces(project);
  const retiredAs = (wanted: string | undefined): Place[] => retiredPlaces(project, (each) => each === wanted);
  const isFound = (): boolean =>
    isFolderName(name ?? '') && [...active, ...dormant, ...retiredAs(name)].some((place) => place.name === name);
  const invalid = name !== undefined && !isName(name) && !isFound() && nameRefusal(name);
  if (invalid) return invalid;
  const worker = readWorker(project.root);
  if (worker) return refuse('usage', message('in-task-worktree', { task: worker.task, name: worker.change }));
  const found = name ? active.find((place) => place.name === name) : governingPlace(project, active);
  if (found) return found;
  const names = abridge(active.map((place) => place.name));
  if (!name && active.length) return refuse('usage', message('change-ambiguous', { names }));
  const elsewhere = worktreePointers(project, name);
  if (elsewhere.length) return refuse('usage', ...elsewhere);
  const unrecorded = name ? dormant.filter((place) => place.name === name) : readSelection(project.root) ? [] : dormant;
  if (unrecorded.length > 1)
    return refuse('usage', message('change-ambiguous', { names: abridge(unrecorded.map((place) => place.name)) }));
  if (unrecorded[0]) return unrecorded[0];
  // The selection outlives its change, so that repeating the command that archived it is harmless.
  const wanted = name ?? readSelection(project.root)?.change;
  const retired = wanted && retiredAs(wanted).at(-1);
  if (retired) return retired;
  if (!name) return refuse('usage', message('no-change'));
  // Its archive is on a branch that has not been merged.
  const folder = worktreeOf(project.root, name);
  return exists(project.root, `${folder}/${SELECTION}`)
    ? refuse('usage', message('change-in-worktree', { name, folder }))
    : refuse('usage', message('change-unknown', { name, names: names || '-' }));
}
