import type { Versions } from '../engine/state.ts';
import { type FileChange, git, parseRaw, tryGit } from '../store/git.ts';
import { type Repository, writeTree } from './repository.ts';

/** Where a change's scope is measured from: a commit or tree, and the files that start from another version. */
export interface Base {
  id: string;
  pins: Versions;
}

const RAW = ['-r', '--raw', '-z', '--no-renames'];
const MADE_HERE = /^(?:commit|cherry-pick|revert|am)\b|\((?:pick|continue|reword|edit|squash|fixup)\)|: Merge made/;
const BROUGHT_IN = /^(?:(?:initial )?pull|merge|rebase|checkout|reset)\b|^commit \(merge\)/;

/**
 * Moves the base past what a pull, merge, rebase or checkout brought, so that other people's work is not the change's.
 * The reflog tells commits made here from those that arrived. The new base is HEAD, with each file that the change's
 * own commits touched pinned to its version before them. In doubt the base stays, and the scope is only larger.
 */
export async function followBase(repository: Repository, base: Base, changeFolder: string): Promise<Base> {
  const { head, prefix } = repository;
  if (!head || head === base.id) return base;
  const lines = async (...args: string[]): Promise<string[]> =>
    (await tryGit(repository, args)).stdout.split('\n').filter(Boolean);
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
  const foreign = commits.filter((commit) => !own.has(commit));
  if (!foreign.length) return base;
  // Commits from elsewhere that carry this change's documents are its own work, done in another clone.
  const documented = await lines('rev-list', range, '--', `:(literal)${prefix}${changeFolder}`);
  if (documented.some((commit) => !own.has(commit))) return base;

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
    await git(repository, ['diff-tree', ...RAW, await treeOfBase(repository, base), base.id]),
  );
  const ownVersions = new Set([...ownEdits, ...earlier].map(({ path, to }) => `${to} ${path}`));
  for (const { path, from, to } of await editsOf(repository, foreign)) {
    if (pins.get(path) === from && !ownVersions.has(`${to} ${path}`)) pins.set(path, to);
  }
  return { id: head, pins: Object.fromEntries(pins) };
}

/** What each commit did to the project's files, in order. */
async function editsOf(repository: Repository, commits: string[]): Promise<FileChange[]> {
  const query = ['diff-tree', '--stdin', '--no-commit-id', '-c', '--root', ...RAW];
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
