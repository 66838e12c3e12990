import fs from 'node:fs';
import path from 'node:path';
import { errorCode, isProjectFile, realPath, relativeTo } from '../../store/files.ts';
import { isUnder } from '../../store/paths.ts';
import type { Project } from '../../store/project.ts';
import { WORKFLOWS } from '../../workflows/registry.ts';

/** Where a path really leads, from the root. Null when that is outside the project, in `.git`, or nowhere. */
export function realInside(root: string, file: string): string | null {
  try {
    const inside = relativeTo(root, realPath(path.resolve(root, file)));
    return isProjectFile(inside) ? inside : null;
  } catch (error) {
    if (errorCode(error)) return null;
    throw error;
  }
}

export const leadsOutside = (root: string, file: string): boolean => realInside(root, file) === null;

/** The folders that hold the workflows' documents. */
export function artifactFolders({ config }: Project): string[] {
  const folders = WORKFLOWS.flatMap((workflow) => {
    const { owned, shared, changes, archive, cancelled, specs } = workflow.layout(config);
    return [...owned, ...shared, changes, archive, cancelled, ...(specs ? [specs] : [])];
  });
  return [...new Set(folders)];
}

/** Tells whether a path, with its links followed, lies among the project's artifacts. */
export function artifactTest(project: Project): (file: string) => boolean {
  const folders = artifactFolders(project).flatMap((folder) => realInside(project.root, folder) ?? []);
  return (file) => {
    const real = realInside(project.root, file);
    return real !== null && folders.some((folder) => isUnder(real, folder));
  };
}

/** Not a folder, and no pipe or device, which a read could wait on for ever. */
export const isPlainFile = (root: string, file: string): boolean =>
  fs.existsSync(path.resolve(root, file)) && fs.statSync(path.resolve(root, file)).isFile();
