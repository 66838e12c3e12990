import fs from 'node:fs';
import path from 'node:path';
import { SCRATCH } from '../guard/neutral.ts';
import { checkoutOf } from '../store/branch.ts';
import { isLink } from '../store/file-version.ts';
import { exists, ifPresent, ifReadable, realPath } from '../store/files.ts';
import { type FileChange, type GitContext, git } from '../store/git.ts';
import { isUnder } from '../store/paths.ts';
import { withTemporaryFolder } from '../store/temporary-folder.ts';
import { copyEnvironment } from './copy-environment.ts';
import { copyFile, copyLink, link, type Twins } from './copy-paths.ts';
import { isInstalled, lendInstalled } from './lend-installed.ts';
import { type Repository, withIndex } from './repository.ts';
import type { Snapshot } from './snapshot.ts';

const BUSY_MS = 50;

/** The working files of a repository and of those inside it, by their paths from its top. */
interface Listing {
  files: string[];
  links: string[];
  /** Ignored files and folders that checks need. */
  installed: string[];
  /** Folders that are not looked into. */
  shared?: string[];
}

/**
 * Runs `use` on a temporary copy of the working files, in which each of `reverted` is undone.
 * The copy has the installed dependencies, but no `.git` and no ignored build output. `env` goes over a check's own.
 * The folders in `shared` are links to the original's, unless something in them is undone.
 */
export function withProjectCopy<Result>(
  root: string,
  { repository, shared = [] }: Pick<Snapshot, 'repository'> & { shared?: readonly string[] },
  reverted: readonly FileChange[],
  use: (copy: { root: string; env: Record<string, string> }) => Promise<Result>,
): Promise<Result> {
  return withTemporaryFolder('comet-copy-', async (folder) => {
    const original = realPath(repository.isPrivate ? root : repository.cwd);
    const twins = { original, copy: path.join(folder, path.basename(original)) };
    const copyRoot = path.resolve(twins.copy, repository.prefix);
    fs.mkdirSync(copyRoot, { recursive: true });
    const breathe = pacer(folder);
    const undone = reverted.map((change) => ({ ...change, path: repository.prefix + change.path }));
    const linked = shared
      .map((each) => repository.prefix + each)
      .filter((each) => !undone.some((change) => isUnder(change.path, each) || isUnder(each, change.path)));
    const listing: Listing = { files: [], links: [], installed: [], shared: linked };
    await list(repository, '', listing, breathe);

    const skipped = new Set(undone.map((change) => spelling(change.path)));
    const isKept = (file: string): boolean => !skipped.has(spelling(file));
    for (const [files, copy] of [
      [listing.files, copyFile],
      [listing.links, copyLink],
    ] as const) {
      for (const file of files.filter(isKept)) {
        copy(twins, file);
        await breathe();
      }
    }
    await restore(repository, twins, undone);
    for (const each of linked)
      if (!exists(twins.copy, each)) link(path.join(twins.copy, each), path.join(original, each));
    await lendInstalled(twins, listing.installed.filter(isKept), breathe);
    const env = { ...copyEnvironment(twins, listing.files, listing.installed), GIT_CEILING_DIRECTORIES: folder };
    return use({ root: copyRoot, env });
  });
}

/** Lends the project's installed Node packages to another checkout of it, in the same way. */
export async function lendPackages(root: string, other: string): Promise<void> {
  const twins = { original: realPath(checkoutOf(root) ?? root), copy: realPath(checkoutOf(other) ?? other) };
  // Finding them walks the tree, which a project without any need not pay for.
  if (!exists(root, 'node_modules') && !exists(twins.original, 'node_modules')) return;
  const breathe = pacer(twins.copy);
  const listing: Listing = { files: [], links: [], installed: [] };
  await list({ cwd: twins.original }, '', listing, breathe);
  await lendInstalled(
    twins,
    listing.installed.filter((file) => file.endsWith('node_modules')),
    breathe,
  );
}

/** Lets heartbeats and signals through during long work. Once a signal has removed the folder, the work goes no further. */
function pacer(folder: string): () => Promise<void> {
  let last = performance.now();
  return async () => {
    if (performance.now() - last < BUSY_MS) return;
    await new Promise(setImmediate);
    if (!exists(folder, '.')) await new Promise((resolve) => setTimeout(resolve, 1000));
    last = performance.now();
  };
}

/** Git's name for a file can differ from the disk's where the file system takes both. */
const spelling = (file: string): string => (process.platform === 'linux' ? file : file.normalize().toLowerCase());

/** Walks the disk beside git's list, since the index can name a file that is gone, or that now lies behind a link. */
async function list(context: GitContext, at: string, listing: Listing, breathe: () => Promise<void>): Promise<void> {
  const output = await git(context, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  const files = new Set(output.split('\0').map((file) => spelling(file.replace(/\/$/, ''))));
  const folders = new Set<string>();
  for (const file of files) {
    for (let up = path.posix.dirname(file); !folders.has(up); up = path.posix.dirname(up)) folders.add(up);
  }
  const walk = async (folder: string): Promise<void> => {
    await breathe();
    const absolute = path.join(context.cwd, folder);
    for (const entry of ifReadable(() => fs.readdirSync(absolute, { withFileTypes: true })) ?? []) {
      const file = folder + entry.name;
      if (entry.isDirectory() && listing.shared?.includes(at + file)) continue;
      const isListed = files.has(spelling(file));
      if (isListed && entry.isFile()) listing.files.push(at + file);
      else if (isListed && entry.isSymbolicLink()) listing.links.push(at + file);
      else if (isListed && exists(absolute, `${entry.name}/.git`)) {
        if (SCRATCH.some((scratch) => `/${file}`.includes(`/${scratch}/`))) continue;
        await list({ cwd: path.join(absolute, entry.name) }, `${at}${file}/`, listing, breathe);
      } else if (entry.isDirectory() && folders.has(spelling(file))) await walk(`${file}/`);
      else if (isInstalled(file)) listing.installed.push(at + file);
    }
  };
  await walk('');
}

/** Git writes the earlier versions itself, so that they get their modes, line ends and filters. */
async function restore(repository: Repository, twins: Twins, changes: readonly FileChange[]): Promise<void> {
  const entries = changes.flatMap(({ path: file, from }) => (from ? `${from}\t${file}\0` : []));
  if (!entries.length) return;
  await withIndex(repository, null, async (context) => {
    await git(context, ['update-index', '-z', '--index-info'], entries.join(''));
    await git(context, ['checkout-index', '--all', '--force', `--prefix=${twins.copy.replaceAll(path.sep, '/')}/`]);
  });
  for (const { path: file, from } of changes) {
    const written = path.join(twins.copy, file);
    if (!isLink(from) || !ifPresent(() => fs.lstatSync(written))?.isSymbolicLink()) continue;
    const target = fs.readlinkSync(written);
    fs.unlinkSync(written);
    copyLink(twins, file, target);
  }
}
