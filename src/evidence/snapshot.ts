import fs from 'node:fs';
import path from 'node:path';
import { SCRATCH } from '../guard/neutral.ts';
import { exists } from '../store/files.ts';
import { type FileChange, git, parseRaw, tryGit } from '../store/git.ts';
import { type Base, followBase } from './base.ts';
import { alternates, findRepository, openRepository, type Repository, withIndex, writeTree } from './repository.ts';

const GITLINK = '160000 ';

/** The working files, as their difference from a base. Committing, staging or touching a file does not alter it. */
export interface Snapshot {
  base: Base;
  changes: FileChange[];
  /** Reaches every blob that the changes name, those of submodules too. */
  repository: Repository;
}

/** With no base yet, the base is HEAD, or in a folder without git the files as they are. */
export async function takeSnapshot(root: string, recorded: Base | null, changeFolder: string): Promise<Snapshot> {
  const repository = await openRepository(root);
  const base = await resolveBase(repository, recorded, changeFolder);
  const pins = Object.entries(base.pins).map(([file, version]) => [repository.prefix + file, version] as const);
  const stores = [repository.objects];
  const changes = await changesSince(
    root,
    repository,
    pins.length ? await writeTree(repository, base.id, pins) : base.id,
    stores,
  );
  return {
    base,
    changes: changes.sort((a, b) => (a.path < b.path ? -1 : 1)),
    repository: { ...repository, env: { ...repository.env, GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates(stores) } },
  };
}

async function resolveBase(repository: Repository, recorded: Base | null, changeFolder: string): Promise<Base> {
  if (recorded && (recorded.id === repository.head || (await has(repository, recorded.id)))) {
    return followBase(repository, recorded, changeFolder);
  }
  if (repository.head) return { id: repository.head, pins: {} };
  if (recorded || !repository.isPrivate) return { id: await writeTree(repository, null, []), pins: {} };
  const id = await withIndex(repository, repository.index, async (context, index) => {
    await git(context, ['add', '-A']);
    const tree = await git(context, ['write-tree']);
    // Later snapshots start from this index, and so read only the files that changed.
    fs.renameSync(index, repository.index);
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
): Promise<FileChange[]> {
  const { prefix } = repository;
  const within = ['--', prefix ? `:(literal)${prefix}` : '.'];
  const raw = await withIndex(repository, repository.index, async (context) => {
    await git(context, ['add', '-A', ...within]);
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
  const nested = new Set(changes.filter(({ to }) => to?.startsWith(GITLINK)).map((change) => change.path));
  for (const folder of await submodules(repository)) nested.add(folder);
  const inside: FileChange[] = [];
  for (const folder of nested) {
    const absolute = path.join(repository.cwd, prefix, folder);
    const skipped = !exists(absolute, '.git') || SCRATCH.some((scratch) => folder.startsWith(`${scratch}/`));
    const inner = skipped ? null : await findRepository(root, absolute);
    if (!inner) {
      nested.delete(folder);
      continue;
    }
    stores.push(inner.objects);
    const was = (await tryGit(repository, ['rev-parse', '--verify', '-q', `${tree}:${prefix}${folder}`])).stdout.trim();
    const start = was && (await has(inner, was)) ? was : await writeTree(inner, null, []);
    for (const change of await changesSince(root, inner, start, stores)) {
      inside.push({ ...change, path: `${folder}/${change.path}` });
    }
  }
  return [...changes.filter((change) => !nested.has(change.path)), ...inside];
}

async function submodules(repository: Repository): Promise<string[]> {
  if (!exists(repository.cwd, '.gitmodules')) return [];
  const listed = await tryGit(repository, ['config', '-z', '-f', '.gitmodules', '--get-regexp', '\\.path$']);
  const folders = listed.stdout.split('\0').map((entry) => entry.slice(entry.indexOf('\n') + 1));
  const { prefix } = repository;
  return folders.flatMap((folder) => (folder !== '' && folder.startsWith(prefix) ? folder.slice(prefix.length) : []));
}

/** `git add` keeps CRLF in a file once the index has it so, which would let a commit change a blob id. Hashing anew does not. */
async function withLineEndsPinned(repository: Repository, changes: FileChange[]): Promise<FileChange[]> {
  const files = changes.filter(({ path: file, to }) => to?.startsWith('100') && exists(repository.cwd, file));
  if (!files.length) return changes;
  const quoted = files.map(({ path: file }) => `"${file.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`);
  const ids = (await git(repository, ['hash-object', '-w', '--stdin-paths'], quoted.join(''))).split('\n');
  const pinned = new Map(files.map((change, index) => [change, `${change.to?.slice(0, 6)} ${ids[index]}`]));
  return changes
    .map((change) => ({ ...change, to: pinned.get(change) ?? change.to }))
    .filter(({ from, to }) => from !== to);
}
