import path from 'node:path';
import { SCRATCH } from '../guard/neutral.ts';
import { isRegular, isSubmodule, modeOf } from '../store/file-version.ts';
import { errorCode, exists } from '../store/files.ts';
import { type FileChange, git, parseRaw, pathLines, tryGit } from '../store/git.ts';
import { SNAPSHOTS } from '../store/paths.ts';
import { type Base, treeOfBase } from './base.ts';
import { lostVersions } from './diff.ts';
import {
  alternates,
  findRepository,
  openRepository,
  type Repository,
  withIndex,
  writeTree,
  writingTo,
} from './repository.ts';
import { has, resolveBase } from './resolve-base.ts';
import { newSight, type Sight } from './sight.ts';
import { keyOf, stage, VANISHED } from './stage.ts';

const MOST_TRIES = 6;

/** The working files, as their difference from a base. Committing, staging or touching a file does not alter it. */
export interface Snapshot {
  base: Base;
  changes: FileChange[];
  /** Paths whose content git could not see: unreadable ones, and changed submodules that are not checked out. */
  unseen: string[];
  /** The files that may differ from the user's index, by their paths from the top of the repository. */
  unstaged: string[];
  /** What the base holds at the paths of the checks' inputs, so that a pull elsewhere voids no receipt. */
  starts?: Record<string, string>;
  /** Reaches every blob that the changes name, those of submodules too. */
  repository: Repository;
}

/**
 * `folders` are where the change's documents are or were, by which its commits are known.
 * New objects go to `scratch` when it is given, which leaves the project without a single new byte.
 * With a `sight` that has walked the tree, only the files that differed then and the paths named since are read.
 */
export async function takeSnapshot(
  root: string,
  recorded: Base | null,
  folders: string[],
  { scratch, sight = newSight() }: { scratch?: string; sight?: Sight } = {},
): Promise<Snapshot> {
  const keeper = scratch && !exists(root, SNAPSHOTS) ? path.dirname(scratch) : root;
  const opened = await openRepository(root, keeper);
  if (!sight.found.has(keyOf(opened))) sight.walks++;
  for (let tries = 1; ; tries++) {
    try {
      return await readFiles(keeper, scratch ? writingTo(opened, scratch) : opened, recorded, folders, sight);
    } catch (error) {
      // An editor, a watcher or another command may remove a file after git has listed it.
      if (tries === MOST_TRIES || errorCode(error) !== 'EGIT' || !VANISHED.test(String(error))) throw error;
    }
  }
}

async function readFiles(
  root: string,
  repository: Repository,
  recorded: Base | null,
  folders: string[],
  sight: Sight,
): Promise<Snapshot> {
  const base = await resolveBase(repository, recorded, folders, sight);
  const stores = [repository.objects];
  const reading = { root, stores, sight, named: [...sight.named] };
  const { changes, unseen, unstaged } = await changesSince(reading, repository, await treeOfBase(repository, base));
  // Git writes no blob to a scratch folder that Comet's own store has already, so that store stays within reach.
  const readable = [repository.env.GIT_ALTERNATE_OBJECT_DIRECTORIES ?? [], alternates(stores)]
    .flat()
    .join(path.delimiter);
  const reaching = { ...repository, env: { ...repository.env, GIT_ALTERNATE_OBJECT_DIRECTORIES: readable } };
  // A pin may name a version that was never pushed. With nothing to compare it with, the whole file counts as new.
  const pinned = changes.flatMap(({ path, from }) => (from && base.pins[path] === from ? from : []));
  const lost = await lostVersions(reaching, pinned);
  return {
    base,
    unseen: unseen.sort(),
    unstaged,
    changes: changes
      .map((change) => (change.from && lost.has(change.from) ? { ...change, from: null } : change))
      .sort((a, b) => (a.path < b.path ? -1 : 1)),
    repository: reaching,
  };
}

interface Reading {
  root: string;
  /** The object folders that the result needs. */
  stores: string[];
  sight: Sight;
  /** The sight's named paths, from the folder that is being read. */
  named: string[];
}

async function changesSince(
  reading: Reading,
  repository: Repository,
  tree: string,
): Promise<Pick<Snapshot, 'changes' | 'unseen' | 'unstaged'>> {
  const { root, stores } = reading;
  const { prefix } = repository;
  const within = ['--', prefix ? `:(literal)${prefix}` : '.'];
  const nested = new Set<string>();
  const unseen: string[] = [];
  let unstaged: string[] = [];
  const raw = await withIndex(repository, repository.index, async (context) => {
    const staged = await stage(reading, repository, context, within);
    unstaged = staged.files;
    for (const folder of staged.nested) nested.add(folder.slice(prefix.length));
    unseen.push(...staged.unreadable.flatMap((file) => (file.startsWith(prefix) ? file.slice(prefix.length) : [])));
    return git(context, [
      'diff-index',
      '--cached',
      '--raw',
      '-z',
      '--no-renames',
      '--ignore-submodules=none',
      tree,
      ...within,
    ]);
  });
  const changes = (await withLineEndsPinned(repository, parseRaw(raw))).map((change) => ({
    ...change,
    path: change.path.slice(prefix.length),
  }));

  // A nested repository counts by its files, so that committing inside it changes nothing either.
  for (const change of changes) if (isSubmodule(change.to)) nested.add(change.path);
  const inside: FileChange[] = [];
  for (const folder of nested) {
    const absolute = path.join(repository.cwd, prefix, folder);
    const isScratch = SCRATCH.some((scratch) => folder.startsWith(`${scratch}/`));
    const skipped = isScratch || !exists(absolute, '.git');
    const inner = skipped
      ? null
      : await findRepository(root, absolute).then(
          (found) => found && writingTo(found, repository.env.GIT_OBJECT_DIRECTORY ?? ''),
        );
    if (!inner || inner.prefix) {
      nested.delete(folder);
      if (!isScratch && changes.some((change) => change.path === folder && change.to)) unseen.push(folder);
      continue;
    }
    stores.push(inner.objects);
    const was = (await tryGit(repository, ['rev-parse', '--verify', '-q', `${tree}:${prefix}${folder}`])).stdout.trim();
    const start = was && (await has(inner, was)) ? was : await writeTree(inner, null, []);
    const named = reading.named.flatMap((file) => (file.startsWith(`${folder}/`) ? file.slice(folder.length + 1) : []));
    const found = await changesSince({ ...reading, named }, inner, start);
    for (const change of found.changes) inside.push({ ...change, path: `${folder}/${change.path}` });
    unseen.push(...found.unseen.map((file) => `${folder}/${file}`));
  }
  return { changes: [...changes.filter((change) => !nested.has(change.path)), ...inside], unseen, unstaged };
}

/** `git add` keeps CRLF in a file once the index has it so, which would let a commit change a blob id. Hashing anew does not. */
async function withLineEndsPinned(repository: Repository, changes: FileChange[]): Promise<FileChange[]> {
  const files = changes.filter(({ path: file, to }) => isRegular(to) && exists(repository.cwd, file));
  if (!files.length) return changes;
  const quoted = pathLines(files.map((change) => change.path));
  const ids = (await git(repository, ['hash-object', '-w', '--stdin-paths'], quoted)).split('\n');
  const pinned = new Map(files.map((change, index) => [change, `${modeOf(change.to ?? '')} ${ids[index]}`]));
  return changes
    .map((change) => ({ ...change, to: pinned.get(change) ?? change.to }))
    .filter(({ from, to }) => from !== to);
}
