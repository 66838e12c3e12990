import fs from 'node:fs';
import path from 'node:path';
import { abridge, message, type Refusal, refuse } from '../engine/finding.ts';
import type { TaskRecord } from '../engine/state.ts';
import { needRoomToMove } from '../store/checkout-room.ts';
import { exists } from '../store/files.ts';
import { type GitContext, git, tryGit } from '../store/git.ts';
import { askGit, commitOf, differences } from '../store/refs.ts';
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
  if (ran.code !== 0 && !conflicts.length)
    throw Object.assign(new Error(`git merge: ${ran.stderr.trim()}`), { code: 'EGIT' });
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
 * `start`. Repeating it after a kill finishes it. Gives the files that are left with conflict markers.
 */
export function land(
  root: string,
  worktree: string,
  start: string,
  head: string,
): Promise<{ conflicts: string[] } | Refusal> {
  return withCommitOfFiles(root, [start], async (now, context) => {
    const { result, conflicts } = await merge(worktree, head, now, 'Merge the working files');
    const ignored = await ignoredInTheWay(root, context, now, result);
    await needRoomToMove(root, now, result);
    // A conflict in a binary or a deleted file leaves no markers, and only one of its versions.
    if (conflicts.length) await keep(root, now);
    if (!ignored.length) await git(context, ['read-tree', '-m', '-u', now, result]);
    await git({ cwd: worktree }, ['reset', '-q', '--hard', head]);
    return ignored.length
      ? refuse('conflict', message('landing-in-the-way', { paths: abridge(ignored, 40) }))
      : { conflicts };
  });
}

/** Git overwrites an ignored file without a word, and it has no other copy. */
async function ignoredInTheWay(root: string, { env }: GitContext, now: string, result: string): Promise<string[]> {
  const added = (await differences(root, now, result)).filter((change) => !change.from && exists(root, change.path));
  if (!added.length) return [];
  const input = added.map((change) => `${change.path}\0`).join('');
  const { stdout } = await tryGit({ cwd: root, env }, ['check-ignore', '-z', '--stdin'], input);
  return stdout.split('\0').filter(Boolean);
}
