import { textHash } from '../engine/digest.ts';
import { readRuntime } from '../store/files.ts';
import { OWNED } from '../store/paths.ts';

/** What Comet put in a project, so that it can update or remove that and nothing else. */
export interface Owned {
  schema: 'comet-harness.installed.v1';
  platforms: string[];
  /** Files that are wholly Comet's, with the hash of what it wrote. Another hash means that the user edited one. */
  files: Record<string, string>;
  /** Files of the user's that hold an entry of Comet's. */
  entries: string[];
}

export function readOwned(root: string): Owned {
  return {
    schema: 'comet-harness.installed.v1',
    platforms: [],
    files: {},
    entries: [],
    ...readRuntime<Owned>(root, OWNED),
  };
}

export function isUnedited(owned: Owned, path: string, text: string): boolean {
  return owned.files[path] === textHash(text);
}
