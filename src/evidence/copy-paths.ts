import fs from 'node:fs';
import path from 'node:path';
import { errorCode, ifReadable, realPath, relativeTo } from '../store/files.ts';

/** The top folders of a repository and of its copy, both without links in their paths. */
export interface Twins {
  original: string;
  copy: string;
}

/** The same place in the copy, or null for a path that does not lead into the original. */
export function twinOf({ original, copy }: Twins, absolute: string): string | null {
  const inside = relativeTo(original, absolute) ?? relativeTo(original, destinationOf(absolute));
  return inside === null ? null : path.join(copy, inside);
}

/** Where a path leads. One that runs into a loop of links or a closed folder leads no further. */
export function destinationOf(absolute: string): string {
  try {
    return ifReadable(() => realPath(absolute)) ?? absolute;
  } catch (error) {
    if (errorCode(error) === 'ELOOP') return absolute;
    throw error;
  }
}

export function copyFile({ original, copy }: Twins, file: string): void {
  const to = path.join(copy, file);
  fs.mkdirSync(path.dirname(to), { recursive: true });
  // Without the second flag Node truncates the new file, which ext4 answers by writing it to the disk at once.
  const how = fs.constants.COPYFILE_FICLONE | fs.constants.COPYFILE_EXCL;
  ifReadable(() => fs.copyFileSync(path.join(original, file), to, how));
}

/** A link into the original leads into the copy. Any other leads where it did. */
export function copyLink(twins: Twins, file: string, target = fs.readlinkSync(path.join(twins.original, file))): void {
  const absolute = path.resolve(twins.original, path.dirname(file), target);
  const twin = twinOf(twins, absolute);
  const isPortable = twin === path.resolve(twins.copy, path.dirname(file), target) && !path.isAbsolute(target);
  link(path.join(twins.copy, file), isPortable ? target : (twin ?? absolute), absolute);
}

/** `like` exists already, and tells whether the target is a folder: without privileges, Windows links only those. */
export function link(file: string, target: string, like = target): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const isFile = process.platform === 'win32' && ifReadable(() => fs.statSync(like))?.isFile();
  try {
    fs.symlinkSync(target, file, isFile ? 'file' : 'junction');
  } catch (error) {
    if (!isFile || errorCode(error) !== 'EPERM') throw error;
    ifReadable(() => fs.copyFileSync(path.resolve(path.dirname(file), target), file));
  }
}
