import path from 'node:path';
import { isIgnored } from '../../guard/ignored.ts';
import { isNeutralDocument, SCRATCH } from '../../guard/neutral.ts';
import { installedFiles, installedPlatforms } from '../../hosts/installed.ts';
import { listFolder } from '../../store/files.ts';

/** A glob for a path. The config reads a backslash as a slash, so a sign with a meaning gives way to a wildcard. */
export const globFor = (file: string): string => file.replace(/[*?[\]{}()!|\\"]|^[~\s]|\s$|(?<=^.):/g, '?');

/** Globs for everything in the project that can be implementation and lies in none of the folders. */
export function sharedInputs(root: string, folders: ReadonlySet<string>): string[] {
  const leftOut = new Set([...folders, '.git', '.comet', ...SCRATCH, ...installedFiles(installedPlatforms(root))]);
  const above = new Set([...folders].flatMap((folder) => parentsOf(folder)));
  const globsIn = (folder: string): string[] =>
    listFolder(root, folder).flatMap((entry) => {
      const file = path.posix.join(folder, entry.name);
      const isFolder = entry.isDirectory();
      if (leftOut.has(file) || entry.name === 'node_modules' || isIgnored(root, isFolder ? `${file}/` : file))
        return [];
      // An input is never neutral, so a folder of documents is named by its other kinds of file.
      const holdsDocuments = isNeutralDocument(`${isFolder ? file : folder}/any.md`) && (isFolder || folder !== '.');
      if (isFolder) return above.has(file) || holdsDocuments ? globsIn(file) : globFor(file);
      if (isNeutralDocument(file)) return [];
      const [top = '', kind] = [file.split('/')[0], path.extname(file)];
      const isByKind = holdsDocuments && !above.has(top) && /^\.(?!txt$)\w+$/i.test(kind);
      return isByKind ? `${top}/**/*${kind}` : globFor(file);
    });
  return [...new Set(globsIn('.'))].sort();
}

function parentsOf(folder: string): string[] {
  const parent = path.posix.dirname(folder);
  return parent === '.' ? [] : [parent, ...parentsOf(parent)];
}
