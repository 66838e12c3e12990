import type { Versions } from '../engine/state.ts';
import { type FileChange, git, parseRaw, RAW_DIFF, tryGit } from '../store/git.ts';
import { type Repository, writeTree } from './repository.ts';

/** Where a change's scope is measured from: a commit or tree, and the files that start from another version. */
export interface Base {
  id: string;
  pins: Versions;
  /** It stands in for a recorded base that this clone lacks, and may be later than some of the change's work. */
  isGuess?: true;
}

const MAIN_LINES = ['heads/main', 'heads/master', 'remotes/*/HEAD', 'remotes/*/main', 'remotes/*/master'];
const MADE_HERE = /^(?:commit|cherry-pick|revert|am)\b|\((?:pick|continue|reword|edit|squash|fixup)\)|: Merge made/;
const BROUGHT_IN = /^(?:(?:initial )?pull|clone|merge|rebase|checkout|reset)\b|^commit \(merge\)/;

/**
 * Moves the base past what a clone, pull, merge, rebase or checkout brought, so that others' work is not the change's.
 * The reflog tells commits made here from those that arrived. The new base is HEAD, with each file that the change's
 * own commits touched pinned to its version before them. In doubt the base stays, and the scope is only larger.
 */
export async function followBase(repository: Repository, base: Base, folders: string[]): Promise<Base> {
  const { head } = repository;
  if (!head || head === base.id) return base;
  const lines = (...args: string[]): Promise<string[]> => linesOf(repository, args);
  const entries = await lines('log', '-g', '-n', '5000', '--format=%H%x00%ge%x00%gs', '--branches', 'HEAD', '--');
  const reflog = entries.map((entry) => {
    const [commit = '', email, subject = ''] = entry.split('\0');
    return { commit, email, action: subject.replace(/(?<=: (?!Merge made)).*/, '') };
  });
  const commitsWhere = (pattern: RegExp): Set<string> =>
    new Set(reflog.flatMap(({ commit, action }) => (pattern.test(action) ? commit : [])));
  const arrivals = commitsWhere(BROUGHT_IN);
  if (!arrivals.size) return base;

  const range = `${base.id}..${head}`;
  const commits = await lines('rev-list', '--topo-order', '--reverse', range, '--');
  if (!commits.some((commit) => arrivals.has(commit))) return base;
  const own = commitsWhere(MADE_HERE);
  // A deleted branch or worktree takes its reflog along. What this user committed and no remote has was made here too.
  const emails = new Set(reflog.map(({ email }) => email));
  // A pull from a path or URL leaves no remote branch behind, so its tip stands in for one.
  const pulled = reflog.flatMap(({ commit, action }) => {
    if (!action.startsWith('pull') || !commits.includes(commit)) return [];
    return action.includes(': Merge made') ? `${commit}^2` : own.has(commit) ? [] : commit;
  });
  for (const entry of await lines('log', '--format=%H%x00%ce', range, '--not', '--remotes', ...pulled, '--')) {
    const [commit = '', email] = entry.split('\0');
    if (emails.has(email)) own.add(commit);
  }
  // Commits from elsewhere that carry this change's documents are its own work, done in another clone.
  // Then only what the main line has is known to be other people's.
  const documented = await lines('rev-list', range, '--', ...pathspecs(repository, folders));
  if (documented.some((commit) => !own.has(commit))) {
    const upstream = await mainLines(repository, folders, 'unmerged');
    for (const commit of await lines('rev-list', range, '--not', ...upstream, '--')) own.add(commit);
  } else {
    // Under an artifact root that has moved since, the main line cannot be told from the change.
    const formerly = await lines('rev-list', range, '--', ...folders.map(underAnyRoot));
    if (formerly.some((commit) => !own.has(commit))) return base;
  }
  const arrived = commits.filter((commit) => !own.has(commit));
  if (!arrived.length) return base;
  for (const commit of await madeOnTheChange(repository, range, folders)) own.add(commit);
  const foreign = arrived.filter((commit) => !own.has(commit));
  if (!foreign.length) return base;

  const pins = new Map(Object.entries(base.pins));
  const ownEdits = await editsOf(
    repository,
    commits.filter((commit) => own.has(commit)),
  );
  for (const { path, from } of ownEdits) if (!pins.has(path)) pins.set(path, from);
  if (!pins.size) return { id: head, pins: {} };

  // A pin follows upstream's edits to the same file, except one that only brings the change's own work back.
  const earlier = inProject(
    repository,
    await git(repository, ['diff-tree', ...RAW_DIFF, await treeOfBase(repository, base), base.id]),
  );
  const ownVersions = new Set([...ownEdits, ...earlier].map(({ path, to }) => `${to} ${path}`));
  for (const { path, from, to } of await editsOf(repository, foreign)) {
    if (pins.get(path) === from && !ownVersions.has(`${to} ${path}`)) pins.set(path, to);
  }
  return { id: head, pins: Object.fromEntries(pins) };
}

/** Commits that hold the change's documents and are on no main line, such as a reviewer's on its branch. */
async function madeOnTheChange(repository: Repository, range: string, folders: string[]): Promise<string[]> {
  const tips = await tipsOf(repository, MAIN_LINES);
  const commits = await linesOf(repository, ['rev-list', range, '--not', ...tips, '--']);
  if (!commits.length) return [];
  const query = commits.flatMap((commit) => folders.map((folder) => `${commit}:${repository.prefix}${folder}\n`));
  const types = (await git(repository, ['cat-file', '--batch-check=%(objecttype)'], query.join(''))).split('\n');
  return commits.filter((_, index) =>
    types.slice(index * folders.length, (index + 1) * folders.length).includes('tree'),
  );
}

/**
 * A base for a clone that lacks the recorded one. Where the branch left the main line covers all of its work.
 * Failing that, measuring from before the change's documents at least keeps the later commits in its scope.
 */
export async function standInBase(repository: Repository, head: string, folders: string[]): Promise<Base> {
  const query = ['log', '--diff-filter=A', '--format=%P %H', head, '--', ...pathspecs(repository, folders)];
  // The oldest commit of a shallow clone has no parent, and stands for itself.
  const before = (await linesOf(repository, query)).at(-1)?.trim().split(' ')[0];
  const fork = before && (await forkPoint(repository, await mainLines(repository, folders, 'unmerged')));
  if (fork) return { id: fork, pins: {} };
  return { ...(await followBase(repository, { id: before ?? head, pins: {} }, folders)), isGuess: true };
}

/**
 * The tips of the project's main branches that do not hold the change yet, or of those that do. A local one takes
 * unreviewed commits as readily as any branch, so only a remote's counts as having merged it.
 */
export async function mainLines(
  repository: Repository,
  folders: string[],
  kind: 'merged' | 'unmerged',
): Promise<string[]> {
  const refs = MAIN_LINES.filter((ref) => kind === 'unmerged' || ref.startsWith('remotes/'));
  const tips: string[] = [];
  for (const tip of await tipsOf(repository, refs)) {
    const found = await linesOf(repository, ['ls-tree', tip, '--', ...pathspecs(repository, folders)]);
    if (kind === (found.length ? 'merged' : 'unmerged')) tips.push(tip);
  }
  return tips;
}

async function tipsOf(repository: Repository, refs: string[]): Promise<Set<string>> {
  return new Set(
    await linesOf(repository, ['for-each-ref', '--format=%(objectname)', ...refs.map((ref) => `refs/${ref}`)]),
  );
}

/** The latest commit that HEAD shares with any of the tips. */
export async function forkPoint(repository: Repository, tips: string[]): Promise<string | undefined> {
  return tips.length ? (await linesOf(repository, ['merge-base', 'HEAD', ...tips]))[0] : undefined;
}

/** A pathspec for a change's folder, wherever the artifact root was. */
export const underAnyRoot = (folder: string): string => `:(glob)**/${folder.split('/').slice(-3).join('/')}/**`;

const pathspecs = ({ prefix }: Repository, folders: string[]): string[] =>
  folders.map((folder) => `:(literal)${prefix}${folder}`);

async function linesOf(repository: Repository, args: string[]): Promise<string[]> {
  return (await tryGit(repository, args)).stdout.split('\n').filter(Boolean);
}

/** What each commit did to the project's files, in order. */
async function editsOf(repository: Repository, commits: string[]): Promise<FileChange[]> {
  const query = ['diff-tree', '--stdin', '--no-commit-id', '-c', '--root', ...RAW_DIFF];
  return inProject(repository, await git(repository, query, commits.map((commit) => `${commit}\n`).join('')));
}

function inProject({ prefix }: Repository, raw: string): FileChange[] {
  return parseRaw(raw).flatMap((edit) =>
    edit.path.startsWith(prefix) ? { ...edit, path: edit.path.slice(prefix.length) } : [],
  );
}

/** The base with its pins laid over it. */
export async function treeOfBase(repository: Repository, { id, pins }: Base): Promise<string> {
  const versions = Object.entries(pins).map(([file, version]) => [repository.prefix + file, version] as const);
  return versions.length ? writeTree(repository, id, versions) : id;
}

/** The id of each of these folders and files in the base. One inside a submodule goes by the submodule's. */
export async function idsInBase(repository: Repository, base: Base, paths: string[]): Promise<Record<string, string>> {
  const query = ['ls-tree', '-t', '-z', await treeOfBase(repository, base), '--'];
  const tops = paths.flatMap((file) => file.split('/').map((_, end, parts) => parts.slice(0, end + 1).join('/')));
  const listed = await git(repository, [...query, ...pathspecs(repository, [...new Set(tops)])]);
  const entries = [...listed.matchAll(/(\d+) (\w+) (\w+)\t([^\0]+)\0/g)];
  const found = new Map(
    entries.map(([, mode, kind, id, file = '']) => [
      file.slice(repository.prefix.length),
      { id: `${mode} ${id}`, kind },
    ]),
  );
  const idOf = (file: string, isWhole = true): string => {
    const entry = found.get(file);
    if (entry) return isWhole || entry.kind !== 'tree' ? entry.id : 'absent';
    return file.includes('/') ? idOf(file.slice(0, file.lastIndexOf('/')), false) : 'absent';
  };
  return Object.fromEntries(paths.map((file) => [file, idOf(file)]));
}
