import fs from 'node:fs';
import path from 'node:path';
import { textHash } from '../engine/digest.ts';
import { isRefusal, message, refuse } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import { withWorkspace } from '../engine/transitions.ts';
import { installedFiles, installedPlatforms } from '../hosts/installed.ts';
import { currentBranch } from '../store/branch.ts';
import { readDocument } from '../store/documents.ts';
import { confined, exists, readFile, readRuntime, relativeTo } from '../store/files.ts';
import { acquire } from '../store/lock.ts';
import { CONFIG, OWNED, RUNTIME } from '../store/paths.ts';
import { transact } from '../store/transaction.ts';
import { type Isolation, type Naming, openWorkspace, settleWorkspace, type Workspace } from '../store/workspace.ts';
import { withStart } from '../workflows/gates/phase-start.ts';
import { commitChange } from './commit-change.ts';
import type { Context } from './context.ts';
import { unfinishedOn } from './finish/record.ts';
import { noteUsersDocuments } from './finish/users-documents.ts';
import { gatherer } from './gather.ts';
import { writePolicy } from './hook/write-policy.ts';
import type { Change } from './load-change.ts';
import type { Place } from './place.ts';
import { proceed, type Report, refusalReport, withProjectRoot } from './report.ts';
import { reportOn } from './report-on.ts';

type Binding = Pick<ChangeState['workspace'], 'isolation' | 'change_branch' | 'target_branch'>;

/** Makes the branch or worktree, and has `settle` put the change in it. A report then says where the work goes on. */
export async function inWorkspace<Result extends Change | Report>(
  context: Context,
  { place, state, mode, naming }: { place: Place; state: ChangeState; mode: Isolation; naming?: Naming },
  settle: (there: Context, binding: Binding) => Promise<Result>,
): Promise<Result | Report> {
  const { project } = context;
  // A new branch here would take the other change's uncommitted work along.
  const [other] = mode === 'branch' ? await gatherer(context, place).fact('building', state) : [];
  if (other) return refusalReport(refuse('conflict', message('another-building', { other })));
  const unfinished = mode === 'branch' && unfinishedOn(project.root, await currentBranch(project.root));
  if (unfinished) {
    const refusal = refuse('conflict', message('another-unfinished', { other: unfinished }));
    return { ...refusalReport(refusal), continuation: proceed('finish', ['next', unfinished]) };
  }

  const release = await acquire(project.root, 'isolate');
  try {
    const workspace = await openWorkspace(project.root, place.name, mode, naming);
    if (isRefusal(workspace)) return refusalReport(workspace);
    const { root, branch, target } = workspace;
    if (mode === 'worktree') await copySetUp(project.root, root);
    else await noteUsersDocuments(context, place.name);
    const there = mode === 'worktree' ? { ...context, project: { ...project, root, configSignature: '' } } : context;
    const result: Change | Report = await settle(there, {
      isolation: mode,
      change_branch: branch,
      target_branch: target,
    });
    if (!('summary' in result && result.refused)) settleWorkspace(project.root, place.name);
    if (!('summary' in result)) return result as Result;
    if (result.refused) return mode === 'worktree' ? withProjectRoot(result, root) : result;
    return withWhereabouts(result, project.root, mode, workspace);
  } finally {
    release();
  }
}

/** Adds where the work goes on, as seen from the project at `from`. */
export function withWhereabouts(result: Report, from: string, mode: Isolation, workspace: Workspace): Report {
  const { root, branch, target } = workspace;
  const folder = relativeTo(from, root) ?? root;
  const report = {
    ...result,
    details: [message(`work-in-${mode}`, { branch, folder, target: target ?? 'HEAD' }), ...(result.details ?? [])],
    data: { ...result.data, workspace: { isolation: mode, branch, root } },
  };
  return mode === 'worktree' ? withProjectRoot(report, root) : report;
}

/** A checkout lacks whatever of Comet's set-up is local or not yet committed. */
async function copySetUp(from: string, to: string): Promise<void> {
  const owned = readRuntime<{ files?: Record<string, string>; entries?: string[] }>(from, OWNED);
  const files = new Set([
    CONFIG,
    ...installedFiles(installedPlatforms(from)),
    ...Object.keys(owned?.files ?? {}),
    ...(owned?.entries ?? []),
  ]);
  const writes = [...files].flatMap((file) => {
    const [text, checkedOut] = [readDocument(from, file), readFile(to, file)];
    return typeof text !== 'string' || (checkedOut !== null && textHash(checkedOut) === textHash(text))
      ? []
      : { path: file, text };
  });
  fs.mkdirSync(to, { recursive: true });
  await transact(to, { writes });
}

/**
 * Gives a change that is under way its branch, or moves it with `documents` into a worktree.
 * The result is the change to go on with here, or the report to print.
 */
export async function isolateChange(
  context: Context,
  change: Change,
  mode: Isolation,
  documents: string[],
): Promise<Change | Report> {
  const { project } = context;
  const { state } = change;
  if (state.workspace.isolation === mode && state.workspace.change_branch) return change;
  return inWorkspace(context, { place: change, state, mode }, async (there, binding) => {
    const bound = withWorkspace(state, binding);
    const settled =
      mode === 'branch'
        ? await commitChange(project, change, { state: bound, events: ['isolated'], selects: true })
        : await moveChange(context, there, { ...change, state: bound }, documents);
    if (!settled) {
      const refusal = refuse('conflict', message('isolation-overtaken', { name: change.name }));
      return withProjectRoot(
        { ...refusalReport(refusal), continuation: proceed('resume', ['next', change.name]) },
        project.root,
      );
    }
    await writePolicy(project);
    if (mode === 'branch') return settled;
    await writePolicy(there.project);
    return reportOn(there.project, settled, settled.state);
  });
}

/** Copies first and lets go last, so that at every moment one of the two places has the whole change. */
async function moveChange(here: Context, there: Context, change: Change, documents: string[]): Promise<Change | null> {
  const [from, to] = [here.project.root, there.project.root];
  const outside = documents
    .map((file) => path.posix.normalize(file))
    .filter((file) => !file.startsWith(`${change.folder}/`));
  const carried = [...new Set([change.folder, ...outside])].filter((file) => exists(from, file));
  // Nothing is deleted: the originals, and any copy that the worktree had, stay among the runtime data.
  const aside = `${RUNTIME}/moved/${change.name}-${Date.now()}`;
  const moves = [...carried, change.runtime].map((file) => ({ from: file, to: `${aside}/${file}` }));

  await transact(to, { moves });
  for (const file of carried) {
    fs.cpSync(confined(from, file), confined(to, file), { recursive: true, verbatimSymlinks: true });
  }
  const state = await startingOver(there, change);
  const moved = await commitChange(there.project, change, { state, events: ['isolated'], selects: true });
  return moved && (await transact(from, { expects: new Map([[change.statePath, change.text]]), moves })) ? moved : null;
}

/** Uncommitted edits stay behind, so what the state noted about them does not hold in the worktree. */
async function startingOver(there: Context, change: Change): Promise<ChangeState> {
  const state = withWorkspace(change.state, { left_out: {} });
  const tree = await gatherer(there, change).fact('tree', state);
  const seen = Object.entries(state.workspace.guarded ?? tree.guarded).filter(([file]) => file in tree.guarded);
  return withStart(state, tree, Object.fromEntries(seen));
}
