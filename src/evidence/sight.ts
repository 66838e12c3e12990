import path from 'node:path';
import { signature } from '../store/files.ts';

export interface Staged {
  /** The files that were not as the user's index has them. Staging just these again gives the same index. */
  files: string[];
  /** The nested repositories, but for new ones that the index now links. */
  nested: string[];
  unreadable: string[];
}

/** An entry of the index that is no plain file or link, or that git was told not to look at. */
export interface Unusual {
  tag: string;
  mode: string;
  file: string;
}

/** What one command has seen of the working files. Its snapshots share it, so that only the first one walks the tree. */
export interface Sight {
  /** What the last walk found, in the project and in each repository inside it. */
  found: Map<string, Staged>;
  /** The unusual entries of each of those, and the signature of the index that they were listed from. */
  listed: Map<string, { index: string; entries: Unusual[] }>;
  /** The project's files and folders that may have changed since. */
  named: Set<string>;
  walks: number;
  /** Slow work has gone by since, and anything may have changed. */
  isDoubted: boolean;
}

export const newSight = (): Sight => ({
  found: new Map(),
  listed: new Map(),
  named: new Set(),
  walks: 0,
  isDoubted: false,
});

export const indexSignature = ({ index }: { index: string }): string =>
  signature(path.dirname(index), path.basename(index));
