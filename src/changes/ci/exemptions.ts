import { git, parseRaw } from '../../store/git.ts';
import { matcher } from '../../store/globs.ts';
import { RAW } from './committed.ts';
import type { Policy } from './policy.ts';
import type { Range } from './range.ts';

export interface Exemption {
  path: string;
  by: 'path' | 'author';
  /** The glob, or the authors. */
  rule: string;
}

/** Gives what lets a file off, if anything does. `entry` is the path that the branch's commits name. */
export async function exempter(
  root: string,
  range: Range,
  { exemptPaths, exemptAuthors }: Policy,
): Promise<(path: string, entry?: string) => Exemption | undefined> {
  const globs = exemptPaths.map((glob) => ({ glob, matches: matcher([glob]) }));
  const authors = exemptAuthors.length ? await authorsByFile(root, range, exemptAuthors) : undefined;
  return (path, entry = path) => {
    const glob = globs.find(({ matches }) => matches(path))?.glob;
    if (glob) return { path, by: 'path', rule: glob };
    const who = authors?.get(entry);
    return who && !who.has(null) ? { path, by: 'author', rule: [...who].join(', ') } : undefined;
  };
}

/** Who touched each file: an exempt author as the policy spells them, or null for anybody else. */
async function authorsByFile(root: string, range: Range, exempt: string[]): Promise<Map<string, Set<string | null>>> {
  const here = { cwd: root };
  const log = await git(here, ['log', '--format=%H%x00%an%x00%ae', `${range.mergeBase}..${range.head}`, '--']);
  const commits = log.split('\n').flatMap((line) => {
    const [id, ...names] = line.toLowerCase().split('\0');
    return id ? { id, author: exempt.find((each) => names.includes(each.toLowerCase())) ?? null } : [];
  });
  const authors = new Map<string, Set<string | null>>();
  for (const author of new Set(commits.map((commit) => commit.author))) {
    const ids = commits.flatMap((commit) => (commit.author === author ? `${commit.id}\n` : []));
    // With -c, a merge touches the files that it took from neither parent.
    const raw = await git(here, ['diff-tree', '--stdin', '--no-commit-id', '-c', '--root', ...RAW], ids.join(''));
    for (const { path } of parseRaw(raw)) authors.set(path, (authors.get(path) ?? new Set()).add(author));
  }
  return authors;
}
