import fs from 'node:fs';
import path from 'node:path';
import { message, type Refusal, refuse } from '../engine/finding.ts';
import { excerptOf } from '../evidence/excerpt.ts';
import { findRepository, withIndex } from '../evidence/repository.ts';
import type { Snapshot } from '../evidence/snapshot.ts';
import { filesAt, stageFiles } from '../evidence/stage.ts';
import { SCRATCH } from '../guard/neutral.ts';
import { confined, exists, readFile, runtimeFolder } from '../store/files.ts';
import { type GitContext, git, tryGit } from '../store/git.ts';
import { CONFIG, RUNTIME, SNAPSHOTS } from '../store/paths.ts';
import { askGit, commitOf, isAncestor, uncommittedFiles } from '../store/refs.ts';
import { addWorktree } from '../store/workspace.ts';
import { readWorker, type TaskPlace } from './places.ts';

/** Its log holds whatever Comet had to move out of the way in a worktree. */
const KEPT = 'refs/comet/kept';

/** Comet's own commits need no identity or signing key of the user's. */
export const AS_COMET = ['-c', 'user.name=Comet', '-c', 'user.email=comet@localhost', '-c', 'commit.gpgSign=false'];

/**
 * Commits the working files, touching no branch and no index of the user's. `use` gets that private index.
 * Only the `unstaged` files and the `named` files and folders are read, by their paths from the top of the repository.
 */
export async function withCommitOfFiles<Result>(
  root: string,
  parents: string[],
  { unstaged = [], named }: { unstaged?: string[]; named: string[] },
  use: (commit: string, context: GitContext) => Promise<Result>,
): Promise<Result> {
  const repository = await findRepository(root, root);
  if (!repository) throw new Error(`${root} is in no repository`);
  runtimeFolder(root, SNAPSHOTS);
  return withIndex(repository, repository.index, async (_, index) => {
    const context = { cwd: repository.cwd, env: { GIT_INDEX_FILE: index } };
    const isScratch = (file: string): boolean => SCRATCH.some((folder) => `/${file}`.includes(`/${folder}/`));
    const files = (await filesAt(repository, unstaged, named)).filter((file) => !isScratch(file));
    await stageFiles(repository, context, files);
    const tree = (await git(context, ['write-tree'])).trim();
    const lineage = parents.flatMap((parent) => ['-p', parent]);
    const commit = await git(context, [...AS_COMET, 'commit-tree', tree, ...lineage, '-m', 'Working files']);
    return use(commit.trim(), context);
  });
}

/** The commit that the first tasks start from. Beside the project, it has what the rest of the repository has yet to commit. */
export async function commitOfStart(root: string, { repository, unstaged }: Snapshot, folder: string): Promise<string> {
  const { cwd, prefix, head } = repository;
  const beside = prefix ? await uncommittedFiles(cwd, { within: `:(exclude,literal)${prefix}` }) : [];
  const files = { unstaged, named: [prefix + folder, ...beside.map((file) => file.path)] };
  return withCommitOfFiles(root, [head ?? 'HEAD'], files, async (commit) => commit);
}

export async function uncommitted(root: string): Promise<string[]> {
  return (await uncommittedFiles(root, { untracked: 'normal' })).map((file) => file.path);
}

export async function keep(root: string, commit: string): Promise<void> {
  await git({ cwd: root }, [...AS_COMET, 'update-ref', '--create-reflog', KEPT, commit]);
}

/** Makes a worktree hold exactly a commit, besides ignored files. */
export async function resetTo(root: string, commit: string): Promise<void> {
  const [head, edits] = await Promise.all([commitOf(root, 'HEAD'), uncommitted(root)]);
  if (head === commit && !edits.length) return;
  if (head && (edits.length || !(await isAncestor(root, head, commit)))) {
    await withCommitOfFiles(root, [head], { named: edits }, (kept) => keep(root, kept));
  }
  await git({ cwd: root }, ['reset', '-q', '--hard', '--no-recurse-submodules', commit]);
  await git({ cwd: root }, ['clean', '-q', '-f', '-d', '--', ':/']);
}

/** Whether something that is not this task's has its name. */
export async function isTaken(root: string, { branch, folder }: TaskPlace): Promise<boolean> {
  return exists(root, folder) || (await commitOf(root, `refs/heads/${branch}`)) !== null;
}

/** Frees a worktree's folder and keeps all that it holds. Null when git will not move it. */
export async function moveWorktreeAside(root: string, { folder }: TaskPlace): Promise<string | null> {
  const aside = `${folder}.earlier-${Date.now()}`;
  return (await askGit(root, 'worktree', 'move', folder, aside)) === null ? null : aside;
}

/**
 * Makes a worktree, or finishes making it, on its branch or with no branch at `start`. Its dependencies come from the
 * set-up command, or else are borrowed from the project.
 */
export async function openWorktree(
  root: string,
  place: TaskPlace,
  { start, isDetached, setup }: { start: string; isDetached?: boolean; setup: string | null | undefined },
): Promise<Refusal | null> {
  if (exists(root, `${place.folder}/.git`) && readWorker(place.root)) return null;
  if (!isDetached && !(await commitOf(root, `refs/heads/${place.branch}`)))
    await git({ cwd: root }, ['branch', '--no-track', place.branch, start]);
  await addWorktree(root, confined(root, place.folder), isDetached ? start : place.branch);
  // The hook finds a project by its config, which git may ignore.
  if (!exists(place.root, CONFIG)) {
    fs.mkdirSync(path.dirname(path.join(place.root, CONFIG)), { recursive: true });
    fs.writeFileSync(path.join(place.root, CONFIG), readFile(root, CONFIG) ?? '');
  }
  if (!setup) {
    await (await import('../evidence/project-copy.ts')).lendPackages(root, place.root);
    return null;
  }
  const log = `${RUNTIME}/logs/setup.log`;
  // A worker's "git clean -x" also brings the set-up back, to a worktree that holds work.
  const isClean = !(await uncommitted(place.root)).length;
  const { status } = await (await import('../evidence/run-once.ts')).runOnce(
    place.root,
    { id: 'setup', run: setup },
    log,
  );
  // A lock file that it rewrote would otherwise end up in the worker's commit.
  if (isClean) await resetTo(place.root, (await commitOf(place.root, 'HEAD')) ?? start);
  if (status !== 'passed')
    return refuse(
      'gate',
      message('setup-failed', { log: path.join(place.root, log), excerpt: excerptOf(place.root, log) }),
    );
  return null;
}

/** Removes a worktree and its branch, unless either holds work that `merged` lacks. Says whether both are gone. */
export async function closeWorktree(
  root: string,
  place: Omit<TaskPlace, 'branch'> & { branch: string | null },
  merged: string,
): Promise<boolean> {
  const isThere = exists(root, `${place.folder}/.git`);
  const tips = [
    place.branch && (await commitOf(root, `refs/heads/${place.branch}`)),
    isThere ? await commitOf(place.root, 'HEAD') : null,
  ];
  for (const tip of new Set(tips)) if (tip && !(await isAncestor(root, tip, merged))) return false;
  if (isThere && (await uncommitted(place.root)).length) return false;
  // Forced, because git otherwise refuses any worktree that has a submodule.
  if (isThere && (await askGit(root, 'worktree', 'remove', '--force', place.folder)) === null) return false;
  if (place.branch && tips[0]) await tryGit({ cwd: root }, ['branch', '-q', '-D', place.branch]);
  return true;
}
