import path from 'node:path';
import picomatch from 'picomatch';
import * as v from 'valibot';
import { projectPath } from '../../store/config-values.ts';
import { exists } from '../../store/files.ts';
import { findPaths } from '../../store/find-paths.ts';
import { ANY_NAME } from '../../store/globs.ts';

export interface Package {
  name: string;
  folder: string;
  /** The folders of the packages that it depends on directly. */
  needs: string[];
}

/** A manifest's table, or an empty one where the manifest has something else. */
export const tableOf = (value: unknown): Record<string, unknown> => (typeof value === 'object' ? { ...value } : {});

export const stringsOf = (value: unknown): string[] => [value].flat().filter((each) => typeof each === 'string');

/** A path from a manifest in `folder`, as the config spells it. Nothing when it leaves the project. */
export function resolved(folder: string, relative: string): string[] {
  const parsed = v.safeParse(projectPath, path.posix.join(folder, relative.replaceAll('\\', '/')));
  return parsed.success && !path.isAbsolute(relative) ? [parsed.output] : [];
}

/** The folders with a manifest that a workspace's globs name. A glob that starts with `!` takes folders out. */
export function memberFolders(root: string, globs: string[], manifest: string): string[] {
  const excluded = globs.flatMap((glob) => (glob.startsWith('!') ? resolved('.', glob.slice(1)) : []));
  const isExcluded = picomatch(excluded, ANY_NAME);
  const found = globs
    .flatMap((glob) => (glob.startsWith('!') ? [] : resolved('.', glob)))
    .flatMap((glob) => findPaths(root, glob));
  return [...new Set(found)].filter((folder) => !isExcluded(folder) && exists(root, `${folder}/${manifest}`));
}
