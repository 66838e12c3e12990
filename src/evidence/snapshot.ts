import fs from 'node:fs';
import path from 'node:path';
import { SCRATCH } from '../guard/neutral.ts';
import { isRegular, isSubmodule, modeOf } from '../store/file-version.ts';
import { errorCode, exists, ifReadable } from '../store/files.ts';
import { type FileChange, type GitContext, git, parseRaw, pathLines, tryGit } from '../store/git.ts';
import { SNAPSHOTS } from '../store/paths.ts';
import { rename } from '../store/rename.ts';
import { type Base, followBase, standInBase, treeOfBase } from './base.ts';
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

const VANISHED = /No such file or directory|short read/;
const NO_COMMIT = /^error: '(.+)' does not have a commit checked out$/gm;
const UNREADABLE =
  /^error: open\("(.+)"\): (?!No such)|^warning: could not open directory '(.+)': (?!No such)|^error: (.+): can only add regular/gm;
const MOST_TRIES = 6;

/** The working files, as their difference from a base. Committing, staging or touching a file does not alter it. */
export interface Snapshot {
  base: Base;
  changes: FileChange[];
  /** Paths whose content git could not see: unreadable ones, and changed submodules that are not checked out. */
  unseen: string[];
  /** What the base holds at the paths of the checks' inputs, so that a pull elsewhere voids no receipt. */
  starts?: Record<string, string>;
  /** Reaches every blob that the changes name, those of submodules too. */
  repository: Repository;
}

/**
 * `folders` are where the change's documents are or were, by which its commits are known.
 * With no base yet, the base is HEAD, or in a folder without git the files as they are.
 * New objects go to `scratch` when it is given, which leaves the project without a single new byte.
 */
export async function takeSnapshot(
  root: string,
  recorded: Base | null,
  folders: string[],
  scratch?: string,
): Promise<Snapshot> {
  const keeper = scratch && !exists(root, SNAPSHOTS) ? path.dirname(scratch) : root;
  const opened = await openRepository(root, keeper);
  for (let tries = 1; ; tries++) {
    try {
      return await readFiles(keeper, scratch ? writingTo(opened, scratch) : opened, recorded, folders);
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
): Promise<Snapshot> {
  const base = await resolveBase(repository, recorded, folders);
  const stores = [repository.objects];
  const { changes, unseen } = await changesSince(root, repository, await treeOfBase(repository, base), stores);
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
    changes: changes
      .map((change) => (change.from && lost.has(change.from) ? { ...change, from: null } : change))
      .sort((a, b) => (a.path < b.path ? -1 : 1)),
    repository: reaching,
  };
}

async function resolveBase(repository: Repository, recorded: Base | null, folders: string[]): Promise<Base> {
  if (recorded && (recorded.id === repository.head || (await has(repository, recorded.id)))) {
    return followBase(repository, recorded, folders);
  }
  if (repository.head)
    return recorded ? standInBase(repository, repository.head, folders) : { id: repository.head, pins: {} };
  if (recorded || !repository.isPrivate) return { id: await writeTree(repository, null, []), pins: {} };
  const id = await withIndex(repository, repository.index, async (context, index) => {
    await stageAll(repository, context, ['--', '.']);
    const tree = await git(context, ['write-tree']);
    // Later snapshots start from this index, and so read only the files that changed.
    rename(index, repository.index);
    return tree.trim();
  });
  return { id, pins: {} };
}

async function has(repository: Repository, id: string): Promise<boolean> {
  return (await tryGit(repository, ['cat-file', '-e', id])).code === 0;
}

async function changesSince(
  root: string,
  repository: Repository,
  tree: string,
  stores: string[],
): Promise<Pick<Snapshot, 'changes' | 'unseen'>> {
  const { prefix } = repository;
  const within = ['--', prefix ? `:(literal)${prefix}` : '.'];
  const nested = new Set<string>();
  const unseen: string[] = [];
  const raw = await withIndex(repository, repository.index, async (context) => {
    const staged = await stageAll(repository, context, within);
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
    const found = await changesSince(root, inner, start, stores);
    for (const change of found.changes) inside.push({ ...change, path: `${folder}/${change.path}` });
    unseen.push(...found.unseen.map((file) => `${folder}/${file}`));
  }
  return { changes: [...changes.filter((change) => !nested.has(change.path)), ...inside], unseen };
}

/** Brings a private index up to the working files. Gives the nested repositories, but for new ones that it now links. */
export async function stageAll(
  repository: Repository,
  context: GitContext,
  within: string[],
): Promise<{ nested: string[]; unreadable: string[] }> {
  const add = () => tryGit(context, ['add', '-A', '--ignore-errors', ...within]);
  // Marks are rare, so the walk does not wait to hear of them.
  const walking = add();
  const unusual = await unusualEntries(repository, within).finally(() => walking);
  // Git does not look at a file with either mark. One that is skipped and absent is outside a sparse checkout.
  const marked = {
    '--no-assume-unchanged': unusual.filter(({ tag }) => /[hs]/.test(tag)),
    '--no-skip-worktree': unusual.filter(({ tag, file }) => /s/i.test(tag) && exists(context.cwd, file)),
  };
  for (const [flag, entries] of Object.entries(marked)) {
    const files = entries.map(({ file }) => `${file}\0`).join('');
    if (files) await git(context, ['update-index', flag, '-z', '--stdin'], files);
  }

  const linked = unusual.flatMap(({ mode, file }) => (isSubmodule(mode) ? file : []));
  const { code, stderr } = Object.values(marked).flat().length ? await add() : await walking;
  const named = (pattern: RegExp): string[] =>
    [...stderr.matchAll(pattern)].map((match) => match.slice(1).join('').replace(/\/$/, ''));
  const [unlinked, unreadable] = [named(NO_COMMIT), named(UNREADABLE)];
  const isExplained = code === 1 && unlinked.length + unreadable.length > 0 && !VANISHED.test(stderr);
  if (code !== 0 && !isExplained) throw Object.assign(new Error(`git add: ${stderr.trim()}`), { code: 'EGIT' });
  return { nested: [...linked, ...unlinked], unreadable: await withoutPlaceholders(context, unreadable) };
}

/** Claude Code's sandbox mounts /dev/null on names that must not be created. Over a tracked file it hides content. */
async function withoutPlaceholders(context: GitContext, files: string[]): Promise<string[]> {
  const isDevice = (file: string) => ifReadable(() => fs.lstatSync(path.join(context.cwd, file)))?.isCharacterDevice();
  const devices = files.filter(isDevice);
  if (!devices.length) return files;
  const tracked = (await git(context, ['ls-files', '-z', '--', ...devices.map((file) => `:(literal)${file}`)])).split(
    '\0',
  );
  return files.filter((file) => !devices.includes(file) || tracked.includes(file));
}

/** The index's entries other than plain files and links without a mark. */
async function unusualEntries(repository: Repository, within: string[]) {
  const listed = await git(repository, ['ls-files', '-z', '--stage', '-v', ...within]);
  const entries = `\0${listed}`.matchAll(/\0(?!H 1[02])(\S) (\d+ )[^\t]+\t([^\0]+)/g);
  return [...entries].map(([, tag = '', mode, file = '']) => ({ tag, mode, file }));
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
