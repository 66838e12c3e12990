import fs from 'node:fs';
import path from 'node:path';
import { abridge, message, type Refusal, refuse } from '../engine/finding.ts';
import type { TaskRecord } from '../engine/state.ts';
import type { Snapshot } from '../evidence/snapshot.ts';
import { stageFiles } from '../evidence/stage.ts';
import { needRoomToMove } from '../store/checkout-room.ts';
import { exists, ifReadable } from '../store/files.ts';
import { type FileChange, type GitContext, git, gitFailed, tryGit } from '../store/git.ts';
import { lineageOf } from '../store/paths.ts';
import { askGit, commitOf, differences } from '../store/refs.ts';
import { whileWriting } from '../store/way-back.ts';
import { gitUnwritable } from '../store/workspace.ts';
import { AS_COMET, keep, resetTo, withCommitOfFiles } from './worktrees.ts';

// Merges are made in a worktree with no branch. The branch follows only what the state has recorded as good.

/** Merges a commit into `head`. With conflicts, the result has git's markers in them. */
export async function merge(
  root: string,
  head: string,
  commit: string,
  title: string,
): Promise<{ result: string; conflicts: string[] }> {
  // Only a command that holds the change's lock works here, so any lock of git's was left by a kill.
  fs.rmSync(path.resolve(root, (await askGit(root, 'rev-parse', '--git-path', 'index.lock')) ?? 'index.lock'), {
    force: true,
  });
  await tryGit({ cwd: root }, ['merge', '--abort']);
  await resetTo(root, head);
  const settings = [...AS_COMET, '-c', 'rerere.enabled=false', '-c', 'merge.verifySignatures=false'];
  const ran = await tryGit({ cwd: root }, [...settings, 'merge', '-q', '--ff', '--no-edit', '-m', title, commit]);
  const unmerged = ran.code === 0 ? '' : await git({ cwd: root }, ['diff', '-z', '--name-only', '--diff-filter=U']);
  const conflicts = unmerged.split('\0').filter(Boolean);
  if (ran.code !== 0 && !conflicts.length) gitFailed(root, ['merge'], ran);
  if (conflicts.length) await git({ cwd: root }, [...settings, 'commit', '-q', '-a', '-m', title]);
  return { result: (await commitOf(root, 'HEAD')) ?? head, conflicts };
}

export async function pointBranch(root: string, branch: string, commit: string): Promise<void> {
  await git({ cwd: root }, [...AS_COMET, 'update-ref', '--create-reflog', `refs/heads/${branch}`, commit]);
}

/** Once every task has landed, the branch holds nothing else, unless somebody committed to it. Its tip is kept even so. */
export async function dropLandedBranch(root: string, branch: string, tasks: readonly TaskRecord[]): Promise<void> {
  const commits = tasks.flatMap(({ commit }) => commit ?? []);
  const tip = await commitOf(root, `refs/heads/${branch}`);
  if (!tip || tasks.some(({ status, landed }) => status === 'integrated' && !landed)) return;
  const strays = await askGit(root, 'rev-list', '--no-merges', tip, '--not', ...commits);
  if (strays !== '' || (await gitUnwritable(root))) return;
  await keep(root, tip);
  // Git refuses while the branch is checked out.
  await tryGit({ cwd: root }, ['branch', '-q', '-D', branch]);
}

/** An earlier change of the same name may have its only copy of merged tasks on the branch. Gives its new name. */
export async function moveBranchAside(root: string, branch: string): Promise<string | null> {
  const tip = await commitOf(root, `refs/heads/${branch}`);
  if (!tip) return null;
  const aside = `${branch}@${tip.slice(0, 7)}`;
  await git({ cwd: root }, [...AS_COMET, 'branch', '-M', branch, aside]);
  return aside;
}

/**
 * Brings the integrated work into the change's own files, uncommitted, merged with whatever has happened to them since
 * `start`. Repeating it after a kill finishes it. Gives the files that it wrote, and those left with conflict markers.
 * Git refuses to overwrite a file that was edited after it was read here. A conflict may be owed to a rename that a
 * snapshot in doubt has missed: then nothing is written, and the result is null.
 */
export async function land(
  root: string,
  worktree: string,
  { start, head }: { start: string; head: string },
  { repository, unstaged }: Snapshot,
  isDoubted: boolean,
): Promise<{ conflicts: string[]; written: string[] } | Refusal | null> {
  const brought = (await differences(repository.cwd, start, head)).map((change) => change.path);
  // A file or a link may have been put where the tasks need a folder.
  const isFolder = (file: string) => ifReadable(() => fs.lstatSync(path.join(repository.cwd, file)))?.isDirectory();
  const named = [
    ...new Set([...brought, ...[...new Set(brought.flatMap(lineageOf))].filter((file) => isFolder(file) === false)]),
  ];
  const restore = () => git({ cwd: worktree }, ['reset', '-q', '--hard', head]);
  return withCommitOfFiles(root, [start], { unstaged, named }, async (now, context) => {
    const { result, conflicts } = await merge(worktree, head, now, 'Merge the working files');
    if (isDoubted && conflicts.length) return restore().then(() => null);
    const changes = await differences(root, now, result);
    const written = changes.map((change) => change.path);
    const ignored = await ignoredInTheWay(root, context, changes);
    // A merge follows renames to files that nobody named, and git takes one with a stale date for edited.
    const read = new Set(named);
    const followed = changes
      .flatMap(({ path: file, from }) => (from ? repository.prefix + file : []))
      .filter((file) => !read.has(file));
    if (followed.length) await stageFiles(repository, context, followed);
    await needRoomToMove(root, now, result);
    // A conflict in a binary or a deleted file leaves no markers, and only one of its versions.
    if (conflicts.length) await keep(root, now);
    if (!ignored.length)
      await whileWriting(root, now, result, () => git(context, ['read-tree', '-m', '-u', now, result]));
    await restore();
    return ignored.length
      ? refuse('conflict', message('landing-in-the-way', { paths: abridge(ignored, 40) }))
      : { conflicts, written };
  });
}

/** Git overwrites an ignored file without a word, and it has no other copy. */
async function ignoredInTheWay(root: string, { env }: GitContext, changes: FileChange[]): Promise<string[]> {
  const added = changes.filter((change) => !change.from && exists(root, change.path));
  if (!added.length) return [];
  const input = added.map((change) => `${change.path}\0`).join('');
  const { stdout } = await tryGit({ cwd: root, env }, ['check-ignore', '-z', '--stdin'], input);
  return stdout.split('\0').filter(Boolean);
}
