import fs from 'node:fs';
import path from 'node:path';
import { idOf, isRegular, isSubmodule, modeOf } from '../../store/file-version.ts';
import { exists } from '../../store/files.ts';
import { type FileChange, git, parseRaw, pathLines, RAW_DIFF } from '../../store/git.ts';
import { commitOf } from '../../store/refs.ts';

export const RAW = [...RAW_DIFF, '--relative', '--ignore-submodules=none'];

/** One commit's files under a folder, read without touching the working tree or `.git`. Paths are relative to that folder. */
export interface Committed {
  /** Each file's "<mode> <blob id>". */
  versions: Map<string, string>;
  /** The temporary folder that `extract` fills. */
  copy: string;
  /** Copies out those of the files that the commit has as regular ones. */
  extract(files: string[]): Promise<void>;
  /** The versions that a snapshot would give regular files, which is with their line ends normalised. */
  normalised(files: string[]): Promise<Map<string, string>>;
  /** What differs from another commit, or from nothing. Null when this clone lacks that commit. */
  since(commit: string | null): Promise<FileChange[] | null>;
  /** A submodule at the commit that this one records. Null when this clone lacks it. */
  submodule(folder: string): Promise<Committed | null>;
}

export async function openCommit(folder: string, commit: string, scratch: string): Promise<Committed> {
  const here = { cwd: folder };
  const own = fs.mkdtempSync(path.join(scratch, 'commit-'));
  const located = await git(here, ['rev-parse', '--absolute-git-dir', '--show-prefix']);
  const [gitDir = '', prefix = ''] = located.split('\n');
  const top = path.join(own, 'files');
  const copy = path.join(top, prefix);
  fs.mkdirSync(copy, { recursive: true });
  const env = {
    GIT_DIR: gitDir,
    GIT_WORK_TREE: top,
    GIT_INDEX_FILE: path.join(own, 'index'),
    GIT_LFS_SKIP_SMUDGE: '1',
  };
  const aside = { cwd: top, env };
  await git(aside, ['read-tree', '--no-recurse-submodules', commit]);
  const listed = await git(aside, ['ls-files', '-z', '--stage']);
  const all = [...listed.matchAll(/(\d+ \w+) \d\t([^\0]+)\0/g)].map(([, version = '', file = '']) => ({
    file,
    version,
  }));
  const versions = new Map(
    all.flatMap(({ file, version }) =>
      file.startsWith(prefix) ? [[file.slice(prefix.length), version] as const] : [],
    ),
  );
  const checkOut = async (files: string[]): Promise<void> => {
    if (files.length) await git(aside, ['checkout-index', '-f', '-z', '--stdin'], `${files.join('\0')}\0`);
  };
  const submodules = new Map<string, Committed | null>();

  return {
    versions,
    copy,
    extract: (files) => checkOut(files.flatMap((file) => (isRegular(versions.get(file)) ? prefix + file : []))),
    async normalised(files) {
      if (!files.length) return new Map();
      // The commit's own attributes say which files are text.
      const attributes = all.filter(({ file, version }) => /(?:^|\/)\.gitattributes$/.test(file) && isRegular(version));
      const paths = files.map((file) => prefix + file);
      await checkOut([...attributes.map(({ file }) => file), ...paths]);
      const ids = (await git(aside, ['hash-object', '--stdin-paths'], pathLines(paths))).split('\n');
      return new Map(files.map((file, index) => [file, `${modeOf(versions.get(file) ?? '')} ${ids[index]}`]));
    },
    async since(other) {
      if (!other) return [...versions].map(([file, to]) => ({ path: file, from: null, to }));
      return (await commitOf(folder, other)) ? parseRaw(await git(here, ['diff-tree', ...RAW, other, commit])) : null;
    },
    async submodule(inner) {
      if (!submodules.has(inner)) {
        const [cwd, id] = [path.join(folder, inner), idOf(versions.get(inner) ?? '')];
        submodules.set(
          inner,
          exists(cwd, '.git') && (await commitOf(cwd, id)) ? await openCommit(cwd, id, scratch) : null,
        );
      }
      return submodules.get(inner) ?? null;
    },
  };
}

/** A file as the branch has it. */
export interface BranchFile extends FileChange {
  /** It differs from the merge base. */
  isChanged: boolean;
  /** What the project's own commits touch when they change it: the file, or its submodule. */
  entry: string;
  /** The commit that holds it, and its path there. */
  holder: { commit: Committed; path: string };
}

/**
 * The files that changed, and the `wanted` ones whether or not they did. A submodule counts by its files, as it does in
 * a snapshot. One that cannot be looked into stays a single entry.
 */
export async function filesOf(commit: Committed, changes: FileChange[], wanted: string[]): Promise<BranchFile[]> {
  const changed = new Map(changes.map((change) => [change.path, change]));
  const links = [...commit.versions].flatMap(([file, version]) => (isSubmodule(version) ? file : []));
  const entryOf = (file: string): string => links.find((link) => file.startsWith(`${link}/`)) ?? file;
  const files: BranchFile[] = [];
  for (const entry of new Set([...changed.keys(), ...wanted].map(entryOf))) {
    const to = commit.versions.get(entry) ?? null;
    const { from } = changed.get(entry) ?? { from: to };
    const inner = isSubmodule(to) && !wanted.includes(entry) ? await commit.submodule(entry) : null;
    const inside = await inner?.since(from && isSubmodule(from) ? idOf(from) : null);
    if (inner && inside) {
      const below = wanted.flatMap((file) => (file.startsWith(`${entry}/`) ? file.slice(entry.length + 1) : []));
      for (const file of await filesOf(inner, inside, below))
        files.push({ ...file, path: `${entry}/${file.path}`, entry });
    } else files.push({ path: entry, from, to, isChanged: from !== to, entry, holder: { commit, path: entry } });
  }
  return files;
}

/** The same files with their line ends as a snapshot would have them. */
export async function normalise(files: BranchFile[]): Promise<BranchFile[]> {
  const result = files.filter(({ to }) => !isRegular(to));
  for (const commit of new Set(files.map(({ holder }) => holder.commit))) {
    const held = files.filter(({ holder, to }) => holder.commit === commit && isRegular(to));
    const versions = await commit.normalised(held.map(({ holder }) => holder.path));
    for (const file of held) result.push({ ...file, to: versions.get(file.holder.path) ?? file.to });
  }
  return result;
}
