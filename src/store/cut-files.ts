import fs from 'node:fs';
import path from 'node:path';
import { needRoomToMove } from './checkout-room.ts';
import { isSubmodule } from './file-version.ts';
import { ifPresent, listFolder, realPath } from './files.ts';
import { type GitContext, git, tryGit } from './git.ts';
import { differences } from './refs.ts';
import { withTemporaryFolder } from './temporary-folder.ts';

/** A write that fails ends at the edge of a block, which an edit that shortens a file hardly ever does. */
const SECTOR = 512;

const listed = (files: string[]): string => files.map((file) => `${file}\0`).join('');

/**
 * Gives the files that git was taking from `good` to any of `others` their `good` versions again, and names them.
 * A file is git's work if it is missing, or is one of those versions or the start of one. Any other is the user's.
 */
export function putBack(
  top: string,
  good: string,
  others: string[],
  isSpared: (file: string) => boolean,
): Promise<string[]> {
  return withTemporaryFolder('comet-checkout-', async (folder) => {
    const context = { cwd: top, env: { GIT_INDEX_FILE: path.join(folder, 'index') } };
    const versions = new Map<string, (string | null)[]>();
    for (const other of others)
      for (const { path: file, from, to } of await differences(top, good, other))
        if (!isSpared(file) && ![from, to].some(isSubmodule))
          versions.set(file, [...(versions.get(file) ?? [from]), to]);
    const found = await versionsOnDisk(context, [...versions.keys()]);
    const isWhole = (file: string): boolean =>
      !found.has(file) || !!versions.get(file)?.includes(found.get(file) ?? '');
    const unknown = [...found.keys()].filter((file) => !isWhole(file));
    const cut = await cutAmong(context, unknown, [good, ...others], folder);
    const own = [...versions.keys()].filter((file) => isWhole(file) || cut.has(file));
    const wrong = own.filter((file) => (found.get(file) ?? null) !== versions.get(file)?.[0]);
    if (!wrong.length) return own;

    for (const other of others) await needRoomToMove(top, good, other);
    for (const file of wrong) if (found.has(file)) remove(top, file);
    await checkOut(context, good, wrong);
    return own;
  });
}

async function versionsOnDisk(context: GitContext, files: string[]): Promise<Map<string, string>> {
  const present = files.filter((file) => {
    const absolute = path.join(context.cwd, file);
    const parent = path.dirname(absolute);
    return ifPresent(() => fs.lstatSync(absolute))?.isDirectory() === false && realPath(parent) === parent;
  });
  await git(context, ['update-index', '--add', '--info-only', '-z', '--stdin'], listed(present));
  const entries = (await git(context, ['ls-files', '-z', '--stage'])).matchAll(/(\d+ \w+) \d\t([^\0]+)\0/g);
  return new Map([...entries].map(([, version = '', file = '']) => [file, version]));
}

/** The files that hold the start of what a checkout of one of the commits writes, whatever its line ends. */
async function cutAmong(
  context: GitContext,
  files: string[],
  commits: string[],
  scratch: string,
): Promise<Set<string>> {
  const textOf = (folder: string, file: string): string | null =>
    ifPresent(() => fs.lstatSync(path.join(folder, file)))?.isFile()
      ? fs.readFileSync(path.join(folder, file), 'latin1').replaceAll('\r', '')
      : null;
  const suspects = files.filter((file) => fs.lstatSync(path.join(context.cwd, file)).size % SECTOR === 0);
  const cut = new Set<string>();
  for (const [at, commit] of suspects.length ? commits.entries() : []) {
    const whole = path.join(scratch, String(at));
    await checkOut(context, commit, suspects, `--prefix=${whole.replaceAll(path.sep, '/')}/`);
    for (const file of suspects) {
      const start = textOf(context.cwd, file);
      if (start !== null && textOf(whole, file)?.startsWith(start)) cut.add(file);
    }
  }
  return cut;
}

/** Writes those of the files that the commit has, and over nothing. */
async function checkOut(context: GitContext, commit: string, files: string[], ...how: string[]): Promise<void> {
  await git(context, ['read-tree', commit]);
  await tryGit(context, ['checkout-index', ...how, '-z', '--stdin'], listed(files));
}

/** The folders that it leaves empty go too, since one may stand where a file belongs. */
function remove(top: string, file: string): void {
  fs.rmSync(path.join(top, file));
  for (let up = path.dirname(file); up !== '.' && !listFolder(top, up).length; up = path.dirname(up))
    fs.rmdirSync(path.join(top, up));
}
