import fs from 'node:fs';
import path from 'node:path';
import { realPath } from './files.ts';
import { CONFIG } from './paths.ts';

/** The home folder as the environment names it, which spares loading node:os. */
export const namedHome = (): string | undefined => process.env.HOME ?? process.env.USERPROFILE;

/** For a folder whose links are resolved. */
export function isHome(folder: string): boolean {
  const { HOME, USERPROFILE } = process.env;
  return Boolean((HOME && realPath(HOME) === folder) || (USERPROFILE && realPath(USERPROFILE) === folder));
}

/** The nearest folder at or above `from` that has a Comet config. The one in the home folder is the global config. */
export function findRoot(from: string): string | null {
  for (let folder = from; ; folder = path.dirname(folder)) {
    // path.join would cost the hook more than the call does.
    if (fs.existsSync(`${folder === '/' ? '' : folder}/${CONFIG}`) && !isHome(folder)) return folder;
    if (path.dirname(folder) === folder) return null;
  }
}

/** The project that a folder is in, or else the folder. */
export function projectAt(folder: string): string {
  const here = realPath(path.resolve(folder));
  return findRoot(here) ?? here;
}
