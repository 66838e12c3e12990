import path from 'node:path';
import picomatch from 'picomatch';
import { exists, ifReadable, listFolder } from './files.ts';
import { ANY_NAME } from './globs.ts';

const NOT_THE_PROJECTS = ['node_modules', '.git', '.comet', '.worktrees', '.claude'];

interface Search {
  /** A folder that matches stands for all that is in it. */
  withContents?: boolean;
  /** What a wildcard neither matches nor leads into, by its path from the root. */
  isSkipped?: (file: string) => boolean;
}

/**
 * The files and folders that a glob matches, sorted, from the root. Only folders that can hold a match are listed,
 * and a wildcard leads into no link.
 */
export function findPaths(root: string, glob: string, search: Search = {}): string[] {
  const { withContents = false, isSkipped = (file) => NOT_THE_PROJECTS.includes(path.posix.basename(file)) } = search;
  const { base, glob: wild } = picomatch.scan(glob, { unescape: true });
  const matches = wild ? picomatch(wild, ANY_NAME) : () => true;
  const walk = (folder: string, depth: number, isTaken: boolean): string[] =>
    entriesOf(root, `${base || '.'}/${folder}`).flatMap((entry) => {
      const found = path.posix.join(base, folder, entry.name);
      if (isSkipped(found)) return [];
      const isMatch = isTaken || matches(folder + entry.name);
      const takesAll = withContents && isMatch;
      const isOpened = (depth > 1 || takesAll) && entry.isDirectory();
      const below = isOpened ? walk(`${folder}${entry.name}/`, depth - 1, takesAll) : [];
      return isMatch ? [found, ...below] : below;
    });
  if (wild) return walk('', wild.includes('**') ? Infinity : wild.split('/').length, false).sort();
  return exists(root, base) ? [base, ...(withContents ? walk('', 1, true).sort() : [])] : [];
}

/** A folder that another user owns, such as a database's volume, holds nothing of the project's. */
function entriesOf(root: string, folder: string): ReturnType<typeof listFolder> {
  return ifReadable(() => listFolder(root, folder)) ?? [];
}
