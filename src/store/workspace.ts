import fs from 'node:fs';
import path from 'node:path';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import { checkoutOf, currentBranch } from './branch.ts';
import { confined, exists, ifWritable, readRuntime, realPath, relativeTo, writeRuntime } from './files.ts';
import { git, tryGit } from './git.ts';
import { CHECKING_OUT, RUNTIME, WORKTREES } from './paths.ts';
import { askGit, branchesOf, branchInTheWay, commitOf, isIgnored } from './refs.ts';
import { ruleOutFullDisk } from './room.ts';

export type Isolation = 'branch' | 'worktree';

export interface Workspace {
  /** The project's root there. */
  root: string;
  branch: string;
  /** The branch that it was made from. */
  target: string | null;
}

/** Names that the user gives in place of the usual ones. */
export interface Naming {
  branch?: string | undefined;
  /** The branch to start from and to finish into. */
  target?: string | undefined;
  /** The worktree's folder, absolute or from the project's root. */
  folder?: string | undefined;
}

/** Written before git is touched. It tells what a killed command left from what somebody else made. */
interface Intent {
  mode: Isolation;
  branch: string;
  folder: string;
  target: string | null;
}

const intentFile = (name: string): string => `${RUNTIME}/isolating/${name}.json`;

/** Makes the change's branch or worktree, or finishes making it. A refusal has changed nothing. */
export async function openWorkspace(
  root: string,
  name: string,
  mode: Isolation,
  naming: Naming = {},
): Promise<Workspace | Refusal> {
  const repository = await inspect(root);
  if (isRefusal(repository)) return repository;
  const { branch = `comet/${name}`, folder = `${WORKTREES}/${name}` } = naming;
  const current = await currentBranch(root);
  const begun = readRuntime<Intent>(root, intentFile(name));
  const isSame = begun?.mode === mode && begun.branch === branch && begun.folder === folder;
  const resumed = isSame && (mode === 'worktree' || current === branch) ? begun : null;
  const start = naming.target && `refs/heads/${naming.target}`;

  if (mode === 'worktree' && !resumed && exists(root, folder)) {
    return refuse('conflict', message('worktree-exists', { folder }));
  }
  const branches = await branchesOf(root);
  const misnamed = await namingRefusal(root, mode, naming, branches);
  if (misnamed) return misnamed;
  const clash = branchInTheWay(branches, branch);
  const isUntouched = async (): Promise<boolean> =>
    (await commitOf(root, `refs/heads/${branch}`)) === (await commitOf(root, start ?? 'HEAD'));
  const isOwn = clash === branch && isSame && (resumed || (await isUntouched()));
  if (clash && !isOwn) return refuse('conflict', message('branch-exists', { clash, branch }));
  const unwritable = readOnly(repository.folders);
  if (unwritable) return unwritable;

  const worktree =
    mode === 'branch' ? null : naming.folder ? realPath(path.resolve(root, folder)) : confined(root, folder);
  const { target } = resumed ?? { target: naming.target ?? current };
  writeRuntime(root, intentFile(name), { mode, branch, folder, target } satisfies Intent);
  if (!worktree && exists(root, CHECKING_OUT)) await (await import('./way-back.ts')).repairCheckout(root);
  if (!(clash && resumed)) {
    const made = worktree
      ? await tryGit({ cwd: root }, ['branch', '--no-track', branch, start ?? 'HEAD'])
      : await (await import('./enter-branch.ts')).enterBranch(root, branch, { start, isMade: Boolean(clash) });
    if (made.code !== 0) {
      ruleOutFullDisk(root);
      return refuse('conflict', message('branch-unmade', { branch, reason: made.stderr.trim() }));
    }
  }
  if (worktree) await addWorktree(root, worktree, branch);
  return { root: worktree ? path.resolve(worktree, repository.prefix) : root, branch, target };
}

async function namingRefusal(
  root: string,
  mode: Isolation,
  { branch, target, folder }: Naming,
  branches: string[],
): Promise<Refusal | null> {
  // Git expands some names, such as @{-1}, so only one that comes back as it went in will do.
  if (branch !== undefined && (await askGit(root, 'check-ref-format', '--branch', branch)) !== branch)
    return refuse('usage', message('branch-invalid', { branch }));
  if (target !== undefined && !branches.includes(target)) return refuse('usage', message('target-unknown', { target }));
  if (folder === undefined) return null;
  if (mode !== 'worktree') return refuse('usage', message('worktree-path-alone'));
  // Anywhere else in the checkout, the worktree would be taken for part of the next change made there.
  const absolute = realPath(path.resolve(root, folder));
  const isApart =
    relativeTo(checkoutOf(root) ?? root, absolute) === null ||
    relativeTo(root, absolute)?.startsWith(`${WORKTREES}/`) ||
    (await isIgnored(root, `${absolute}/`));
  return isApart ? null : refuse('usage', message('worktree-path-tracked', { folder }));
}

/** The change is in its workspace, so from now on the branch and the folder count as taken. */
export function settleWorkspace(root: string, name: string): void {
  fs.rmSync(confined(root, intentFile(name)), { force: true });
}

/** Why git could not be written to from this checkout, if it could not. */
export async function gitUnwritable(root: string): Promise<Refusal | null> {
  const repository = await inspect(root);
  return isRefusal(repository) ? repository : readOnly(repository.folders);
}

const readOnly = (folders: string[]): Refusal | null =>
  folders.every(isWritable) ? null : refuse('gate', message('git-read-only'));

async function inspect(root: string): Promise<{ prefix: string; folders: string[] } | Refusal> {
  const query = ['rev-parse', '--show-prefix', '--git-dir', '--git-common-dir', '--verify', '-q', 'HEAD'];
  const ran = await tryGit({ cwd: root }, query);
  if (ran.code === 1) return refuse('gate', message('isolation-needs-commit'));
  if (ran.code !== 0) return refuse('gate', message('isolation-needs-git', { reason: ran.stderr.trim() }));
  const [prefix = '', own = '', common = ''] = ran.stdout.split('\n');
  if (prefix && (await isIgnored(root, '.'))) {
    return refuse('gate', message('isolation-ignored'));
  }
  return { prefix, folders: [own, common].map((folder) => path.resolve(root, folder)) };
}

/** By trying, since a sandbox forbids writes that the permissions allow. */
function isWritable(folder: string): boolean {
  return ifWritable(() => fs.rmdirSync(fs.mkdtempSync(path.join(folder, 'comet-')))) !== null;
}

/** Checks out a branch, or a commit with no branch. Repeating it finishes one that was interrupted. */
export async function addWorktree(root: string, worktree: string, branch: string): Promise<void> {
  // The folder ignores itself, so the user's ignore rules stay as they are.
  const ignore = confined(root, `${WORKTREES}/.gitignore`);
  fs.mkdirSync(path.dirname(ignore), { recursive: true });
  if (!fs.statSync(ignore, { throwIfNoEntry: false })?.size) fs.writeFileSync(ignore, '*\n');
  // Forced twice, to take over the locked entry that an interrupted git leaves.
  if (!exists(worktree, '.git')) {
    await git({ cwd: root }, ['worktree', 'add', '-q', '-f', '-f', '--no-checkout', worktree, branch]);
  }
  // Git writes the index last, so without one the checkout is unfinished and holds nobody's work.
  const index = (await git({ cwd: worktree }, ['rev-parse', '--git-path', 'index'])).trim();
  if (!exists(worktree, index)) await git({ cwd: worktree }, ['reset', '-q', '--hard', '--no-recurse-submodules']);
}
