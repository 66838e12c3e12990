import fs from 'node:fs';
import path from 'node:path';
import { digest, sha256 } from '../engine/digest.ts';
import { ifPresent, listFolder, realPath, relativeTo } from '../store/files.ts';
import type { Task } from './manifest.ts';

export const NOT_CONTENT = new Set(['.git', '.comet', '.DS_Store', 'node_modules']);

type Filter = (folder: string, name: string) => boolean;

/** The files and links in a folder, sorted, with forward slashes. */
function contentFiles(folder: string, counts: Filter, within = ''): string[] {
  return listFolder(folder, within)
    .filter(({ name }) => counts(path.join(folder, within), name))
    .flatMap((entry) =>
      entry.isDirectory() ? contentFiles(folder, counts, `${within}${entry.name}/`) : within + entry.name,
    )
    .sort();
}

/** A run gets a copy of what a link leads to, so that counts too. `entered` are the folders already being hashed. */
function hashOf(place: string, counts: Filter, entered: string[] = []): string {
  const stat = ifPresent(() => fs.statSync(place));
  if (stat && !stat.isDirectory()) return stat.isFile() ? sha256(fs.readFileSync(place)) : '';
  const folders = [...entered, realPath(place)];
  return digest(
    contentFiles(place, counts).map((name) => {
      const file = path.join(place, name);
      if (!fs.lstatSync(file).isSymbolicLink()) return [name, hashOf(file, counts, folders)];
      const real = realPath(file);
      const isAbove = folders.some((each) => relativeTo(real, each) !== null);
      const beyond = isAbove ? [] : [hashOf(real, counts, folders)];
      return [name, 'link', fs.readlinkSync(file), ...beyond];
    }),
  );
}

/** Changes with any name or byte in the folder, its manifest and tests included, and with nothing else. */
export const contentHash = (folder: string): string => hashOf(folder, (_, name) => !NOT_CONTENT.has(name));

/** Contents stand in for paths, so that every clone agrees. A fixture's `.comet` counts, but not that of `root`. */
export function tasksHash(root: string, tasks: Task[]): string {
  const counts: Filter = (folder, name) =>
    name === '.comet' ? relativeTo(realPath(folder), realPath(root)) === null : !NOT_CONTENT.has(name);
  return digest(
    tasks.map((task) => ({
      ...task,
      workspace: task.workspace && hashOf(task.workspace, counts),
      heldBack: task.heldBack && hashOf(task.heldBack, counts),
      solution: null,
    })),
  );
}
