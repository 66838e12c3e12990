import { type Finding, isRefusal, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { lastPhaseOf } from '../../engine/workflow.ts';
import { readDocument, STATE_MB } from '../../store/documents.ts';
import { readFile } from '../../store/files.ts';
import type { FileChange } from '../../store/git.ts';
import { lineageOf } from '../../store/paths.ts';
import type { Project } from '../../store/project.ts';
import { textAt } from '../../store/refs.ts';
import type { Definition } from '../../workflows/definition.ts';
import type { Requirements } from '../../workflows/facts.ts';
import { hasPassed } from '../../workflows/gates/verdict.ts';
import { WORKFLOWS } from '../../workflows/registry.ts';
import { DATED } from '../place.ts';
import type { Committed } from './committed.ts';

const PARENTS = ['archive', 'cancelled', 'changes'] as const;

interface Found {
  workflow: Definition;
  name: string;
  folder: string;
  parent: (typeof PARENTS)[number];
  statePath: string;
}

/** A change whose pass counts. */
export interface Voucher extends Found {
  standing: 'archived' | 'passed';
  state: ChangeState;
  verification: NonNullable<ChangeState['verification']>;
  handoff: NonNullable<ChangeState['builder_handoff']>;
  requirements: Requirements;
  /** Its state at the merge base, when part of it was merged before. */
  merged: ChangeState | null;
}

export type BranchChange =
  Voucher | (Found & { standing: 'unverified' | 'edited' | 'imported' | 'cancelled' | 'unreadable' });

export const vouches = (change: BranchChange): change is Voucher => 'state' in change;

export function standingNote({ standing, name, statePath }: BranchChange): Finding[] {
  return standing === 'archived' ? [] : [{ ...message(`ci-change-${standing}`, { name }), path: statePath }];
}

/** The changes whose state the branch wrote, as HEAD has them. `project` has HEAD's config. */
export async function readChanges(
  project: Project,
  head: Committed,
  diff: FileChange[],
  mergeBase: string,
): Promise<BranchChange[]> {
  // A state that only moved, along with its artifact root, is not the branch's work.
  const removed = new Set(diff.flatMap(({ from, to }) => (to ? [] : from)));
  const written = diff.flatMap(({ path, to }) => (to && !removed.has(to) ? path : []));
  const found = WORKFLOWS.flatMap((workflow) => findChanges(project, workflow, head, written));
  const files = found.length ? [...head.versions.keys()] : [];
  const folders = new Set(found.map(({ folder }) => folder));
  await head.extract(files.filter((file) => lineageOf(file).some((path) => folders.has(path))));
  const changes: BranchChange[] = [];
  for (const each of found) {
    const workflow = each.workflow.variantAt?.({ ...project, root: head.copy }, each.folder) ?? each.workflow;
    changes.push(await readChange(project, head, { ...each, workflow }, mergeBase));
  }
  return changes;
}

function findChanges({ config }: Project, workflow: Definition, head: Committed, written: string[]): Found[] {
  const { stateFiles, companionFile = [] } = workflow;
  const records = stateFiles.concat(companionFile);
  return PARENTS.flatMap((parent) => {
    const top = `${workflow.layout(config)[parent]}/`;
    const names = written.flatMap((file) => {
      const [name = '', ...rest] = file.startsWith(top) ? file.slice(top.length).split('/') : [];
      return records.includes(rest.join('/')) ? name : [];
    });
    return [...new Set(names)].map((dated) => {
      const folder = top + dated;
      const file = stateFiles.find((each) => head.versions.has(`${folder}/${each}`)) ?? stateFiles[0];
      const name = (parent !== 'changes' && dated.match(DATED)?.[1]) || dated;
      return { workflow, name, folder, parent, statePath: `${folder}/${file}` };
    });
  });
}

async function readChange(project: Project, head: Committed, found: Found, mergeBase: string): Promise<BranchChange> {
  const { workflow, folder, parent, statePath } = found;
  if (parent === 'cancelled') return { ...found, standing: 'cancelled' };
  const copy = { ...project, root: head.copy };
  const companionPath = workflow.companionFile && `${folder}/${workflow.companionFile}`;
  const load = async (text: unknown, companion: string | null) => {
    const decoded = typeof text === 'string' ? await workflow.load({ path: statePath, text, companion }, copy) : null;
    return isRefusal(decoded) ? null : decoded;
  };
  const decoded = await load(
    readDocument(copy.root, statePath, STATE_MB),
    companionPath ? readFile(copy.root, companionPath) : null,
  );
  if (!decoded) return { ...found, standing: 'unreadable' };
  const { state, origin } = decoded;
  if (origin !== 'sealed') return { ...found, standing: origin };
  if (state.cancelled) return { ...found, standing: 'cancelled' };
  const isArchived = parent === 'archive';
  // However well it is sealed, a state that was copied or moved by hand is not this folder's.
  if (state.name !== found.name || (state.status === 'done') !== isArchived) return { ...found, standing: 'edited' };
  const { verification, builder_handoff: handoff } = state;
  // The final checks come after the verdict, so only the last phase shows that all held.
  const isThrough = state.phase === lastPhaseOf(workflow);
  if (!isThrough || !hasPassed(state) || !verification?.accepted || !handoff)
    return { ...found, standing: 'unverified' };

  await head.extract(Object.values(workflow.artifacts(folder, state)).filter((file) => !file.startsWith(`${folder}/`)));
  const requirements = await workflow.readRequirements({ project: copy, folder, state });
  if (!isArchived && requirements.hash !== verification.requirements) return { ...found, standing: 'unverified' };
  const before = await load(
    await textAt(project.root, mergeBase, statePath),
    companionPath ? await textAt(project.root, mergeBase, companionPath) : null,
  );
  const standing = isArchived ? 'archived' : 'passed';
  return { ...found, standing, state, verification, handoff, requirements, merged: before?.state ?? null };
}
