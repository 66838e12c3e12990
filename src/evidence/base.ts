import type { Versions } from '../engine/state.ts';
import { git, parseRaw, tryGit } from '../store/git.ts';
import type { Repository } from './repository.ts';

/** Where a change's scope is measured from: a commit or tree, and the files that start from another version. */
export interface Base {
  id: string;
  pins: Versions;
}

const MADE_HERE = /^(?:commit|cherry-pick|revert|am)\b|\((?:pick|continue|reword|edit|squash|fixup)\)|: Merge made/;
const BROUGHT_IN = /^(?:pull|merge|rebase)\b/;

/**
 * Moves the base past what a pull, merge or rebase brought, so that other people's work is not the change's.
 * The reflog tells commits made here from those that arrived. The new base is HEAD, with each file that the change's
 * own commits touched pinned to its version before them. In doubt the base stays, and the scope is only larger.
 */
export async function followBase(repository: Repository, base: Base, changeFolder: string): Promise<Base> {
  const { head, prefix } = repository;
  if (!head || head === base.id) return base;
  const reflog = await tryGit(repository, ['log', '-g', '-n', '5000', '--format=%H %gs', '--branches', 'HEAD', '--']);
  const commitsWhere = (action: RegExp): Set<string> =>
    new Set(
      reflog.stdout.split('\n').flatMap((entry) => {
        const space = entry.indexOf(' ');
        return action.test(entry.slice(space + 1).replace(/(?<=: (?!Merge made)).*/, ''))
          ? [entry.slice(0, space)]
          : [];
      }),
    );
  const arrivals = commitsWhere(BROUGHT_IN);
  if (!arrivals.size) return base;

  const listCommits = async (...paths: string[]): Promise<string[]> => {
    const ran = await tryGit(repository, [
      'rev-list',
      '--topo-order',
      '--reverse',
      `${base.id}..${head}`,
      '--',
      ...paths,
    ]);
    return ran.stdout.split('\n').filter(Boolean);
  };
  const own = commitsWhere(MADE_HERE);
  const commits = await listCommits();
  if (!commits.some((commit) => arrivals.has(commit)) || commits.every((commit) => own.has(commit))) return base;
  // Commits from elsewhere that carry this change's documents are its own work, done in another clone.
  if ((await listCommits(`:(literal)${prefix}${changeFolder}`)).some((commit) => !own.has(commit))) return base;

  const query = ['diff-tree', '--stdin', '--no-commit-id', '-r', '-c', '--root', '--raw', '-z', '--no-renames'];
  const touched = await git(
    repository,
    query,
    commits.flatMap((commit) => (own.has(commit) ? `${commit}\n` : [])).join(''),
  );
  const pins = new Map(Object.entries(base.pins));
  for (const { path, from } of parseRaw(touched)) {
    const file = path.slice(prefix.length);
    if (path.startsWith(prefix) && !pins.has(file)) pins.set(file, from);
  }
  return { id: head, pins: Object.fromEntries(pins) };
}
