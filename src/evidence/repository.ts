import fs from 'node:fs';
import path from 'node:path';
import { exists, ifPresent, runtimeFolder } from '../store/files.ts';
import { type GitContext, git, tryGit } from '../store/git.ts';
import { acquire } from '../store/lock.ts';
import { SNAPSHOTS } from '../store/paths.ts';
import { isIgnored } from '../store/refs.ts';
import { replaceFile } from '../store/replace-file.ts';

// What a folder without git would have ignored, had it been a repository.
const DEFAULT_IGNORES = [
  'node_modules/',
  '.venv/',
  '__pycache__/',
  '.pytest_cache/',
  '.gradle/',
  '/target/',
  '.DS_Store',
];

/** A repository opened so that every object written goes to Comet's own store and `.git` stays as it is. */
export interface Repository extends GitContext {
  env: Record<string, string>;
  /** The project's folder inside the repository: empty, or ending in a slash. */
  prefix: string;
  head: string | null;
  index: string;
  /** The repository's own object folder. */
  objects: string;
  /** Comet made it, for a folder that git does not track. */
  isPrivate: boolean;
}

/** `keeper` is the folder whose runtime data holds what is written. */
export async function openRepository(root: string, keeper = root): Promise<Repository> {
  const found = await findRepository(keeper, root);
  const ignored = found?.prefix && (await isIgnored(root, '.'));
  return found && !ignored ? found : privateRepository(root, keeper);
}

/** The repository that holds `folder`, which is the project or one of its submodules. */
export async function findRepository(root: string, folder: string): Promise<Repository | null> {
  const query = ['rev-parse', '--show-toplevel', '--show-prefix', '--git-path', 'index', '--git-path', 'objects'];
  const ran = await tryGit({ cwd: folder }, [...query, '--verify', '-q', 'HEAD']);
  if (ran.code === 128 && ran.stderr.includes('not a git repository')) return null;
  if (ran.code !== 0 && ran.code !== 1) throw Object.assign(new Error(ran.stderr.trim()), { code: 'EGIT' });
  const [top = '', prefix = '', index = '', objects = '', head] = ran.stdout.split('\n');
  const own = path.resolve(folder, objects);
  return {
    cwd: top,
    prefix,
    head: head || null,
    index: path.resolve(folder, index),
    objects: own,
    isPrivate: false,
    env: { GIT_OBJECT_DIRECTORY: objectStore(root), GIT_ALTERNATE_OBJECT_DIRECTORIES: alternates([own]) },
  };
}

/** The same repository with its new objects going to another folder. */
export function writingTo(repository: Repository, folder: string): Repository {
  const { env, objects } = repository;
  if (folder === env.GIT_OBJECT_DIRECTORY) return repository;
  fs.mkdirSync(folder, { recursive: true });
  const readable = alternates([objects, env.GIT_OBJECT_DIRECTORY ?? objects]);
  return { ...repository, env: { ...env, GIT_OBJECT_DIRECTORY: folder, GIT_ALTERNATE_OBJECT_DIRECTORIES: readable } };
}

export function alternates(folders: readonly string[]): string {
  return folders.map((folder) => JSON.stringify(folder)).join(path.delimiter);
}

const objectStore = (root: string): string => runtimeFolder(root, `${SNAPSHOTS}/objects`);

async function privateRepository(root: string, keeper: string): Promise<Repository> {
  const objects = objectStore(keeper);
  const folder = path.join(keeper, SNAPSHOTS, 'git');
  if (!exists(folder, 'info/exclude')) await createRepository(keeper, folder);
  const env = { GIT_DIR: folder, GIT_WORK_TREE: root, GIT_OBJECT_DIRECTORY: objects };
  return { cwd: root, env, prefix: '', head: null, index: path.join(folder, 'index'), objects, isPrivate: true };
}

async function createRepository(root: string, folder: string): Promise<void> {
  const release = await acquire(root, 'repository');
  try {
    if (exists(folder, 'info/exclude')) return;
    fs.rmSync(folder, { recursive: true, force: true });
    await git({ cwd: root }, ['init', '-q', '--bare', '--template=', folder]);
    // Written last and whole, since it marks the repository as complete.
    replaceFile(path.join(folder, 'info/exclude'), DEFAULT_IGNORES.join('\n'), { flush: false });
  } finally {
    release();
  }
}

/** Runs git commands on an index of their own, empty or copied from `seed`, that is gone afterwards. */
export async function withIndex<Result>(
  repository: Pick<Repository, 'cwd' | 'env'>,
  seed: string | null,
  use: (context: GitContext, index: string) => Promise<Result>,
): Promise<Result> {
  const folder = fs.mkdtempSync(path.join(repository.env.GIT_OBJECT_DIRECTORY ?? '', '..', 'index-'));
  const index = path.join(folder, 'index');
  try {
    const stat = seed && ifPresent(() => fs.statSync(seed));
    if (stat) {
      fs.copyFileSync(seed, index, fs.constants.COPYFILE_FICLONE);
      // Git rereads files as new as its index. A copy with today's date would hide an edit made in that second.
      fs.utimesSync(index, stat.atime, Math.floor(stat.mtimeMs / 1000));
    }
    return await use({ cwd: repository.cwd, env: { ...repository.env, GIT_INDEX_FILE: index } }, index);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** Writes the tree that results from laying file versions over another tree, or over nothing. */
export function writeTree(
  repository: Pick<Repository, 'cwd' | 'env'>,
  under: string | null,
  versions: (readonly [string, string | null])[],
): Promise<string> {
  return withIndex(repository, null, async (context) => {
    const zero = '0'.repeat(under?.length ?? 0);
    const entries = versions.filter(([, version]) => version || under);
    if (under) await git(context, ['read-tree', under]);
    if (entries.length) {
      const input = entries.map(([file, version]) => `${version ?? `0 ${zero}`}\t${file}\0`).join('');
      await git(context, ['update-index', '-z', '--index-info'], input);
    }
    return (await git(context, ['write-tree', '--missing-ok'])).trim();
  });
}
