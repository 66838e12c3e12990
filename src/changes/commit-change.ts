import { jsonExcess, yamlExcess } from '../documents/limits.ts';
import type { ChangeState } from '../engine/state.ts';
import { withWorkspace } from '../engine/transitions.ts';
import { currentBranch } from '../store/branch.ts';
import { STATE_MB } from '../store/documents.ts';
import { exists, readFile } from '../store/files.ts';
import type { Project } from '../store/project.ts';
import { readSelection, selectionWrite } from '../store/selection.ts';
import type { Transaction } from '../store/transaction.ts';
import { type Change, localCopyWrite } from './load-change.ts';
import type { Place } from './place.ts';

interface Commit extends Omit<Transaction, 'events' | 'moves'> {
  state: ChangeState;
  events: string[];
  /** Makes it the change that governs the worktree. */
  selects?: boolean;
  /** The dated folder that the change moves to. */
  retireTo?: string;
  /** Files outside the change that go there with it. */
  retires?: string[];
  /** The active folder that the change moves to: back from the archive, or under another root. */
  movesTo?: string;
  /** Moves among the runtime data, which come first. */
  setsAside?: Transaction['moves'];
}

type Source = Place & Partial<Omit<Change, 'text'>> & { text: string | null };

const original = (path: string): string => path.replace(/(?=\.\w+$)/, '.original');

/** A state past the limits would shut everybody out of its change. */
function assertReadable(path: string, text: string): void {
  const excess = path.endsWith('.json') ? jsonExcess : yamlExcess;
  if (Buffer.byteLength(text) > STATE_MB * 2 ** 20 || excess(text))
    throw Object.assign(new Error(path), { code: 'ESTATE' });
}

export function isSelected({ root }: Project, { name, workflow }: Place): boolean {
  const selection = readSelection(root);
  return selection?.change === name && selection.workflow === workflow.id;
}

/**
 * Writes the next version of a change, with whatever else belongs to it, as one transaction.
 * Null when the state file, or anything else that the decision rested on, has changed meanwhile.
 */
export async function commitChange(project: Project, from: Source, commit: Commit): Promise<Change | null> {
  const { change, transaction } = await planCommit(project, from, commit);
  const { transact } = await import('../store/transaction.ts');
  return (await transact(project.root, transaction)) ? change : null;
}

export async function planCommit(
  project: Project,
  from: Source,
  commit: Commit,
): Promise<{ change: Change; transaction: Required<Transaction> }> {
  const { workflow, name } = from;
  const folder = commit.retireTo ?? commit.movesTo ?? from.folder;
  const moved = (path: string): string => folder + path.slice(from.folder.length);
  const to: Place = {
    ...from,
    folder,
    statePath: moved(from.statePath),
    companionPath: from.companionPath && moved(from.companionPath),
    retired: commit.retireTo !== undefined,
  };
  const state = withWorkspace(
    { ...commit.state, state_version: commit.state.state_version + 1 },
    { last_seen: { branch: await currentBranch(project.root), folder } },
  );
  const was = { path: from.statePath, text: from.text ?? '', companion: from.companion ?? null };
  const before = from.state ? { ...was, project, folder: from.folder, state: from.state } : null;
  const { text, companion, generated } = await workflow.save({ project, folder, state }, before, commit.events);
  assertReadable(to.companionPath ?? to.statePath, companion ?? text);

  const stateFiles = (place: Place, own: string | null, second: string | null) =>
    new Map([[place.statePath, own], ...(place.companionPath ? [[place.companionPath, second] as const] : [])]);
  const written = (files: Map<string, string | null>) =>
    [...files].flatMap(([path, text]) => (text === null ? [] : { path, text }));
  // A write to where the change was would bring its old folder back.
  const following = (commit.writes ?? []).map((write) =>
    write.path.startsWith(`${from.folder}/`) ? { ...write, path: moved(write.path) } : write,
  );
  const writes = [...written(stateFiles(to, text, companion)), ...generated, ...following];
  const change: Change = { ...to, text, companion, state, origin: 'local' };
  if (!to.retired) writes.unshift(localCopyWrite(change));
  const originals: Required<Transaction>['moves'] = [];
  if (from.origin === 'imported') {
    writes.push(
      ...written(stateFiles(to, from.text, was.companion)).map((file) => ({
        ...file,
        path: original(file.path),
      })),
    );
    // The other tool's report tells of a result that does not count here, and ours would overwrite it.
    const { reportPath: report } = workflow.artifacts(from.folder, state);
    if (report && exists(project.root, report)) originals.push({ from: report, to: original(report) });
  }
  if (commit.selects || isSelected(project, to)) {
    const selection = await selectionWrite(project.root, { workflow: workflow.id, change: name });
    if (readFile(project.root, selection.path) !== selection.text) writes.push(selection);
  }
  const at = new Date().toISOString();
  const transaction = {
    expects: new Map([...(commit.expects ?? []), ...stateFiles(from, from.text, was.companion)]),
    moves: [
      ...(commit.setsAside ?? []),
      ...originals,
      ...(folder === from.folder ? [] : [{ from: from.folder, to: folder }]),
      ...(commit.retires ?? []).map((path) => ({ from: path, to: `${folder}/retired/${path}` })),
    ],
    writes,
    removes: [...(to.retired ? [to.runtime] : []), ...(commit.removes ?? [])],
    events: commit.events.map((event) => ({
      at,
      change: name,
      event,
      phase: state.phase,
      version: state.state_version,
    })),
  };
  return { change, transaction };
}
