import fs from 'node:fs';
import path from 'node:path';
import { errorCode, exists, listFolder } from '../../store/files.ts';
import { CONFIG, WORKTREES } from '../../store/paths.ts';
import { STATE_FILE } from '../../workflows/file-names.ts';

const DEEPEST = 3;
const NEVER_A_ROOT = /^(?:\.git|node_modules|(?:__)?(?:tests?|fixtures?|testdata|examples?)(?:__)?)$/;

/** The changes that lie under an artifact root, in one of its folders. */
export function changesUnder(root: string, artifactRoot: string, kind = 'changes'): string[] {
  const parent = path.posix.join(artifactRoot, 'comet', kind);
  return listFolder(root, parent).flatMap(({ name }) => (exists(root, `${parent}/${name}/${STATE_FILE}`) ? name : []));
}

/** The folders that hold Native changes, active or archived, nearest first. Another project's are its own. */
export function rootsInUse(root: string): string[] {
  const folders = ['.'];
  for (const folder of folders) {
    if (folder.split('/').length >= DEEPEST) continue;
    for (const entry of listFolder(root, folder)) {
      const inner = path.posix.join(folder, entry.name);
      if (!entry.isDirectory() || NEVER_A_ROOT.test(entry.name) || inner === WORKTREES) continue;
      if (isReadable(root, inner) && !exists(root, `${inner}/${CONFIG}`)) folders.push(inner);
    }
  }
  return folders.filter((folder) => ['changes', 'archive'].some((kind) => changesUnder(root, folder, kind).length));
}

function isReadable(root: string, folder: string): boolean {
  try {
    fs.accessSync(path.join(root, folder), fs.constants.R_OK | fs.constants.X_OK);
    return true;
  } catch (error) {
    if (errorCode(error)) return false;
    throw error;
  }
}
