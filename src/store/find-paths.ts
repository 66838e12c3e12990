import picomatch from 'picomatch';
import { exists, ifReadable, listFolder } from './files.ts';

/**
 * The files and folders that a glob matches, sorted, from the root. Only folders that can hold a match are listed.
 * A wildcard leads into no link, no installed package and no folder that `skips` names.
 */
export function findPaths(root: string, glob: string, skips: readonly string[] = []): string[] {
  const { base, glob: wild } = picomatch.scan(glob, { unescape: true });
  if (!wild) return exists(root, base) ? [base] : [];
  const matches = picomatch(wild, { dot: true });
  const skipped = new Set(['node_modules', '.git', '.comet', '.worktrees', '.claude', ...skips]);
  const walk = (folder: string, depth: number): string[] =>
    entriesOf(root, `${base || '.'}/${folder}`).flatMap((entry) => {
      if (skipped.has(entry.name)) return [];
      const found = folder + entry.name;
      const below = depth > 1 && entry.isDirectory() ? walk(`${found}/`, depth - 1) : [];
      return matches(found) ? [found, ...below] : below;
    });
  return walk('', wild.includes('**') ? Infinity : wild.split('/').length)
    .map((found) => (base ? `${base}/${found}` : found))
    .sort();
}

/** A folder that another user owns, such as a database's volume, holds nothing of the project's. */
function entriesOf(root: string, folder: string): ReturnType<typeof listFolder> {
  return ifReadable(() => listFolder(root, folder)) ?? [];
}
