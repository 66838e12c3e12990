import fs from 'node:fs';
import path from 'node:path';
import { confined, exists, realPath, relativeTo } from '../../store/files.ts';
import { CONFIG } from '../../store/paths.ts';
import { makePrivate } from '../apply-drafts.ts';
import type { Site } from './survey.ts';

/** Not under the runtime folder, which anyone may delete. */
const BACKUPS = '.comet/replaced';

/** Copies all that a replacement alters, laid out so that copying it back undoes that. Gives the folder. */
export function backUp(root: string, sites: Site[]): string {
  const folder = `${BACKUPS}/${new Date().toISOString().replace(/[:.]/g, '-')}`;
  const backup = confined(root, folder);
  makePrivate(backup);
  // Settings can hold secrets and a machine's paths.
  fs.writeFileSync(confined(root, `${BACKUPS}/.gitignore`), '*\n');
  for (const { name, base, traces } of sites) {
    const config = name === 'project' && exists(base, CONFIG) ? [{ path: CONFIG, shared: true }] : [];
    for (const { path: file, shared } of [...traces, ...config]) {
      const named = path.resolve(base, file);
      // A shared file is edited where its link leads, and of anything else the link itself goes.
      const real = shared ? realPath(named) : path.join(realPath(path.dirname(named)), path.basename(named));
      const copy = path.join(backup, name, relativeTo(base, real) ?? relativeTo(base, named) ?? path.basename(named));
      if (fs.lstatSync(copy, { throwIfNoEntry: false })) continue;
      fs.cpSync(real, copy, { recursive: true, verbatimSymlinks: true });
    }
  }
  return folder;
}
