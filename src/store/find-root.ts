import fs from 'node:fs';
import path from 'node:path';
import { CONFIG } from './paths.ts';

/** The nearest folder at or above `from` that has a Comet config. The one in the home folder is the global config. */
export function findRoot(from: string): string | null {
  const home = process.env.HOME ?? process.env.USERPROFILE;
  for (let folder = from; ; folder = path.dirname(folder)) {
    if ((folder !== home || folder === from) && fs.existsSync(path.join(folder, CONFIG))) return folder;
    if (path.dirname(folder) === folder) return null;
  }
}
