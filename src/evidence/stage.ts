import fs from 'node:fs';
import path from 'node:path';
import { isSubmodule } from '../store/file-version.ts';
import { exists, ifReadable } from '../store/files.ts';
import { type GitContext, git, gitFailed, tryGit } from '../store/git.ts';
import { lineageOf } from '../store/paths.ts';
import type { Repository } from './repository.ts';
import { indexSignature, type Sight, type Staged, type Unusual } from './sight.ts';

// Bringing a copy of the user's index up to the working files. Paths are from the top of the repository.

export const VANISHED = /No such file or directory|short read/;
const STAGED = /^(?:add|remove) '(.+?)'$(?=\n(?:add '|remove '|(?!.)))/gms;
const NO_COMMIT = /^error: '(.+)' does not have a commit checked out$/gm;
const UNREADABLE =
  /^error: open\("(.+)"\): (?!No such)|^warning: could not open directory '(.+)': (?!No such)|^error: (.+): can only add regular/gm;
/** Windows takes 32,000 characters on a command line. */
const PATHS_A_CALL = 120;

export const keyOf = ({ cwd, prefix }: Repository): string => path.join(cwd, prefix);

/** Walks a repository once. From then on it reads what the walk found, and the named paths. */
export async function stage(
  { sight, named }: { sight: Sight; named: string[] },
  repository: Repository,
  context: GitContext,
  within: string[],
): Promise<Staged> {
  const found = sight.found.get(keyOf(repository));
  const list = (): Promise<Unusual[]> => unusualOnce(sight, repository, within);
  if (!found) {
    const staged = await stageAll(context, within, list);
    sight.found.set(keyOf(repository), staged);
    return staged;
  }
  const paths = named.map((file) => repository.prefix + file);
  const files = await filesAt(repository, found.files, paths);
  const { nested, unreadable } = await stageEach(context, await list(), files);
  const unlinked = found.nested.filter((folder) => exists(repository.cwd, folder));
  return { files, nested: [...unlinked, ...nested], unreadable: [...new Set([...found.unreadable, ...unreadable])] };
}

/** Walks everything `within`. */
async function stageAll(context: GitContext, within: string[], list: () => Promise<Unusual[]>): Promise<Staged> {
  // Marks are rare, so the walk does not wait to hear of them.
  const walking = tryGit(context, ['add', '-A', '--ignore-errors', '--verbose', ...within]);
  const unusual = await list().finally(() => walking);
  const ran = await walking;
  const { code, stdout, stderr } = ran;
  const named = (output: string, pattern: RegExp): string[] =>
    [...output.matchAll(pattern)].map((match) => match.slice(1).join('').replace(/\/$/, ''));
  const [unlinked, unreadable] = [named(stderr, NO_COMMIT), named(stderr, UNREADABLE)];
  const isExplained = code === 1 && unlinked.length + unreadable.length > 0 && !VANISHED.test(stderr);
  if (code !== 0 && !isExplained) gitFailed(context.cwd, ['add'], ran);
  const more = await stageEach(context, unusual, []);
  return {
    files: named(stdout, STAGED),
    nested: [...more.nested, ...unlinked],
    unreadable: [...(await withoutPlaceholders(context, unreadable)), ...more.unreadable],
  };
}

/** Reads these files and no others. */
export async function stageFiles(repository: Repository, context: GitContext, files: string[]): Promise<void> {
  await stageEach(context, await unusualEntries(repository, []), files);
}

/** The `known` files, and those that a walk would look at among the `named` paths or under them, but for nested repositories. */
export async function filesAt(repository: GitContext, known: string[], named: string[]): Promise<string[]> {
  const isKnown = new Set(known);
  const isFile = (file: string) => ifReadable(() => fs.lstatSync(path.join(repository.cwd, file)))?.isFile();
  const paths = named.filter((file) => !isKnown.has(file) || !isFile(file));
  const query = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--'];
  let listed = '';
  for (let from = 0; from < paths.length; from += PATHS_A_CALL) {
    const some = paths.slice(from, from + PATHS_A_CALL).map((file) => `:(literal)${file}`);
    listed += await git(repository, [...query, ...some]);
  }
  return [...known, ...listed.split('\0').filter((file) => file && !file.endsWith('/'))];
}

/** Stages the files, and with them those that git was told not to look at. */
async function stageEach(context: GitContext, unusual: Unusual[], files: string[]): Promise<Omit<Staged, 'files'>> {
  const update = async (flags: string[], paths: string[]): Promise<void> => {
    if (paths.length) await git(context, ['update-index', ...flags, '-z', '--stdin'], `${paths.join('\0')}\0`);
  };
  const marked = (mark: RegExp) => new Set(unusual.flatMap(({ tag, file }) => (mark.test(tag) ? file : [])));
  const [assumed, skipped] = [marked(/[hs]/), marked(/s/i)];
  const nested = unusual.flatMap(({ mode, file }) => (isSubmodule(mode) ? file : []));
  const kinds = { present: [] as string[], gone: [] as string[], unreadable: [] as string[] };
  for (const file of new Set([...files, ...assumed, ...skipped])) {
    // One that is skipped and absent is outside a sparse checkout.
    if (skipped.has(file) && !exists(context.cwd, file)) continue;
    kinds[ifReadable(() => kindOf(context.cwd, file, nested)) ?? 'unreadable'].push(file);
  }
  const presentAmong = (some: Set<string>): string[] => kinds.present.filter((file) => some.has(file));
  await update(['--no-assume-unchanged'], presentAmong(assumed));
  await update(['--no-skip-worktree'], presentAmong(skipped));
  await update(['--force-remove'], kinds.gone);
  await update(['--add', '--remove', '--replace'], kinds.present);
  return { nested, unreadable: kinds.unreadable };
}

/** Unlike a walk, `update-index` gives up at a path that it cannot read, that is a plain folder, or that lies behind a link. */
function kindOf(top: string, file: string, nested: string[]): 'present' | 'gone' | 'unreadable' {
  const statOf = (each: string) => fs.lstatSync(path.join(top, each), { throwIfNoEntry: false });
  const isReached = lineageOf(file).every((each) => each === file || statOf(each)?.isDirectory());
  const stat = isReached && statOf(file);
  if (!stat) return 'gone';
  if (stat.isDirectory()) return nested.includes(file) || exists(top, `${file}/.git`) ? 'present' : 'gone';
  if (stat.isFile()) fs.accessSync(path.join(top, file), fs.constants.R_OK);
  return stat.isFile() || stat.isSymbolicLink() ? 'present' : 'unreadable';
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

/** Listing a large index costs a third of a walk, so it is done again only when the index has changed. */
async function unusualOnce({ listed }: Sight, repository: Repository, within: string[]): Promise<Unusual[]> {
  const index = indexSignature(repository);
  const known = listed.get(keyOf(repository));
  if (known?.index === index) return known.entries;
  const entries = await unusualEntries(repository, within);
  listed.set(keyOf(repository), { index, entries });
  return entries;
}

async function unusualEntries(repository: Repository, within: string[]): Promise<Unusual[]> {
  const listed = await git(repository, ['ls-files', '-z', '--stage', '-v', ...within]);
  const entries = `\0${listed}`.matchAll(/\0(?!H 1[02])(\S) (\d+ )[^\t]+\t([^\0]+)/g);
  return [...entries].map(([, tag = '', mode = '', file = '']) => ({ tag, mode, file }));
}
