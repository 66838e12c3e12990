import fs from 'node:fs';
import path from 'node:path';
import { SCRATCH } from '../guard/neutral.ts';
import { errorCode, exists } from '../store/files.ts';
import { type FileChange, type GitContext, git, parseRaw, tryGit } from '../store/git.ts';
import { SNAPSHOTS } from '../store/paths.ts';
import { type Base, followBase, treeOfBase } from './base.ts';
import {
  alternates,
  findRepository,
  openRepository,
  type Repository,
  withIndex,
  writeTree,
  writingTo,
} from './repository.ts';

const GITLINK = '160000 ';
const VANISHED = /No such file or directory|short read/;
const MOST_TRIES = 6;

/** The working files, as their difference from a base. Committing, staging or touching a file does not alter it. */
export interface Snapshot {
  base: Base;
  changes: FileChange[];
  /** Reaches every blob that the changes name, those of submodules too. */
  repository: Repository;
}

/**
 * With no base yet, the base is HEAD, or in a folder without git the files as they are.
 * New objects go to `scratch` when it is given, which leaves the project without a single new byte.
 */
export async function takeSnapshot(
  root: string,
  recorded: Base | null,
  changeFolder: string,
  scratch?: string,
): Promise<Snapshot> {
  const keeper = scratch && !exists(root, SNAPSHOTS) ? path.dirname(scratch) : root;
  const opened = await openRepository(root, keeper);
  for (let tries = 1; ; tries++) {
    try {
      return await readFiles(keeper, scratch ? writingTo(opened, scratch) : opened, recorded, changeFolder);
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
  changeFolder: string,
): Promise<Snapshot> {
  const base = await resolveBase(repository, recorded, changeFolder);
  const stores = [repository.objects];
  const changes = await changesSince(root, repository, await treeOfBase(repository, base), stores);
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
  if (repository.head)
    return { id: (recorded && (await commitBefore(repository, changeFolder))) || repository.head, pins: {} };
  if (recorded || !repository.isPrivate) return { id: await writeTree(repository, null, []), pins: {} };
  const id = await withIndex(repository, repository.index, async (context, index) => {
    await stageAll(context, ['--', '.']);
    const tree = await git(context, ['write-tree']);
    // Later snapshots start from this index, and so read only the files that changed.
    fs.renameSync(index, repository.index);
    return tree.trim();
  });
  return { id, pins: {} };
}

/** For a clone that lacks the recorded base. Measuring from HEAD would leave the change's own commits out of its scope. */
async function commitBefore(repository: Repository, changeFolder: string): Promise<string | undefined> {
  const folder = `:(literal)${repository.prefix}${changeFolder}`;
  const added = await git(repository, ['log', '--diff-filter=A', '--format=%P', 'HEAD', '--', folder]);
  return added.trimEnd().split('\n').at(-1)?.split(' ')[0];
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
  const nested = new Set<string>();
  const raw = await withIndex(repository, repository.index, async (context) => {
    for (const folder of await stageAll(context, within)) nested.add(folder.slice(prefix.length));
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
  for (const change of changes) if (change.to?.startsWith(GITLINK)) nested.add(change.path);
  const inside: FileChange[] = [];
  for (const folder of nested) {
    const absolute = path.join(repository.cwd, prefix, folder);
    const skipped = !exists(absolute, '.git') || SCRATCH.some((scratch) => folder.startsWith(`${scratch}/`));
    const inner = skipped
      ? null
      : await findRepository(root, absolute).then(
          (found) => found && writingTo(found, repository.env.GIT_OBJECT_DIRECTORY ?? ''),
        );
    if (!inner || inner.prefix) {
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

/** Brings a private index up to the working files. Gives the nested repositories, but for new ones that it now links. */
async function stageAll(context: GitContext, within: string[]): Promise<string[]> {
  const listed = await git(context, ['ls-files', '-z', '--stage', '-v', ...within]);
  const unusual = [...listed.matchAll(/(?<=^|\0)(?!H 1[02])(\S) (\d+ )[^\t]+\t([^\0]+)/g)].map(
    ([, tag = '', mode, file = '']) => ({ tag, mode, file }),
  );
  // Git does not look at a file with either mark. One that is skipped and absent is outside a sparse checkout.
  const marked = {
    '--no-assume-unchanged': unusual.filter(({ tag }) => /[hs]/.test(tag)),
    '--no-skip-worktree': unusual.filter(({ tag, file }) => /s/i.test(tag) && exists(context.cwd, file)),
  };
  for (const [flag, entries] of Object.entries(marked)) {
    const files = entries.map(({ file }) => `${file}\0`).join('');
    if (files) await git(context, ['update-index', flag, '-z', '--stdin'], files);
  }

  const linked = unusual.flatMap(({ mode, file }) => (mode === GITLINK ? file : []));
  if ((await tryGit(context, ['add', '-A', ...within])).code === 0) return linked;
  // Git refuses to add a repository that has no commit. Any other failure happens again, and is then thrown.
  const untracked = await git(context, ['ls-files', '-z', '--others', '--exclude-standard', ...within]);
  const unlinked = untracked.split('\0').flatMap((file) => (file.endsWith('/') ? file.slice(0, -1) : []));
  await git(context, ['add', '-A', ...within, ...unlinked.map((folder) => `:(exclude,literal)${folder}`)]);
  return [...linked, ...unlinked];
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
