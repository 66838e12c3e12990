import { type FileChange, git, parseRaw, RAW_DIFF, tryGit } from './git.ts';
import { isUnder } from './paths.ts';

// Questions about commits, branches and remotes. None of them writes.

/** Git's one-line answer, or null for no. */
export async function askGit(cwd: string, ...args: string[]): Promise<string | null> {
  const { code, stdout } = await tryGit({ cwd }, args);
  return code === 0 ? stdout.trim() : null;
}

export const commitOf = (cwd: string, ref: string): Promise<string | null> =>
  askGit(cwd, 'rev-parse', '--verify', '-q', '--end-of-options', `${ref}^{commit}`);

export async function isAncestor(cwd: string, older: string, newer: string): Promise<boolean> {
  return (await askGit(cwd, 'merge-base', '--is-ancestor', older, newer)) !== null;
}

/** How two commits differ under a folder, by paths from that folder. */
export async function differences(cwd: string, from: string, to: string): Promise<FileChange[]> {
  return parseRaw(await git({ cwd }, ['diff-tree', ...RAW_DIFF, '--relative', from, to]));
}

/** What a commit's side did since it parted from the other's. Null when the two have nothing in common. */
export async function sinceParting(cwd: string, side: string, other: string): Promise<FileChange[] | null> {
  const parted = await askGit(cwd, 'merge-base', side, other);
  return parted ? differences(cwd, parted, side) : null;
}

/** Every file of a commit under a folder, with its "<mode> <id>". */
export async function filesOf(cwd: string, commit: string): Promise<Map<string, string>> {
  const listed = await git({ cwd }, ['ls-tree', '-r', '-z', commit]);
  const entries = [...listed.matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)];
  return new Map(entries.map(([, mode, id, file = '']) => [file, `${mode} ${id}`]));
}

/** A file under a folder as a commit has it, or null. */
export async function textAt(cwd: string, commit: string, file: string): Promise<string | null> {
  const { code, stdout } = await tryGit({ cwd }, ['cat-file', 'blob', `${commit}:./${file}`]);
  return code === 0 ? stdout : null;
}

export async function isIgnored(cwd: string, file: string): Promise<boolean> {
  return (await askGit(cwd, 'check-ignore', '-q', '--', file)) !== null;
}

export async function branchesOf(cwd: string): Promise<string[]> {
  return (await git({ cwd }, ['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads'])).split('\n');
}

/** Refs are paths, so a branch stands in the way of those above and below it, as well as of its own name. */
export function branchInTheWay(branches: string[], wanted: string): string | undefined {
  return branches.find((each) => isUnder(wanted, each) || isUnder(each, wanted));
}

/** The top of the checkout that has a branch checked out. */
export async function checkoutOfBranch(cwd: string, branch: string): Promise<string | null> {
  return (await askGit(cwd, 'for-each-ref', '--format=%(worktreepath)', `refs/heads/${branch}`)) || null;
}

/** The remote that `git push` would take for a branch. */
export async function remoteOf(cwd: string, branch: string): Promise<string | null> {
  const remotes = (await askGit(cwd, 'remote'))?.split('\n').filter(Boolean) ?? [];
  if (remotes.length < 2) return remotes[0] ?? null;
  for (const key of [`branch.${branch}.pushRemote`, 'remote.pushDefault', `branch.${branch}.remote`]) {
    const named = await askGit(cwd, 'config', '--get', key);
    if (named && remotes.includes(named)) return named;
  }
  return remotes.includes('origin') ? 'origin' : null;
}

/** A remote's main branch, as far as this clone knows it. */
export async function defaultBranchOf(cwd: string, remote: string): Promise<string | null> {
  const refs = `refs/remotes/${remote}/`;
  const head = await askGit(cwd, 'symbolic-ref', '-q', `${refs}HEAD`);
  if (head) return head.slice(refs.length);
  for (const usual of ['main', 'master']) if (await commitOf(cwd, refs + usual)) return usual;
  return null;
}

/**
 * A checkout's uncommitted files, by paths from its top, each with the two letters of `git status`.
 * With `normal`, an untracked folder stands for its files.
 */
export async function uncommittedFiles(
  cwd: string,
  { within = ':/', untracked = 'all' }: { within?: string | string[]; untracked?: 'all' | 'normal' } = {},
): Promise<{ path: string; status: string }[]> {
  const query = ['status', '--porcelain', '-z', '--no-renames', `--untracked-files=${untracked}`];
  const listed = await git({ cwd }, [...query, '--', within].flat());
  return listed.split('\0').flatMap((entry) => (entry ? { path: entry.slice(3), status: entry.slice(0, 2) } : []));
}

export async function unmergedFiles(cwd: string): Promise<string[]> {
  return [...new Set((await git({ cwd }, ['ls-files', '-z', '--unmerged'])).match(/(?<=\d\t)[^\0]+/g))];
}

/** Where a folder lies in its checkout: nothing, or a path that ends in a slash. */
export async function prefixOf(cwd: string): Promise<string> {
  return (await git({ cwd }, ['rev-parse', '--show-prefix'])).replace(/\n$/, '');
}

/** The uncommitted files under a folder, by paths from that folder. */
export async function uncommittedUnder(cwd: string): Promise<string[]> {
  const [files, prefix] = await Promise.all([uncommittedFiles(cwd, { within: '.' }), prefixOf(cwd)]);
  return files.map(({ path }) => path.slice(prefix.length));
}
