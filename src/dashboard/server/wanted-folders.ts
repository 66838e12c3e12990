import path from 'node:path';
import { DATED } from '../../changes/place.ts';
import { EXPERIMENTS } from '../../eval/layout.ts';
import { ifReadable, listFolder, relativeTo } from '../../store/files.ts';
import { RUNTIME } from '../../store/paths.ts';
import { WORKFLOWS } from '../../workflows/registry.ts';
import { leadsOutside } from '../read/confine.ts';
import type { Reader } from '../views.ts';

/** These watch a tree with one handle, and Windows cannot move a folder while one inside it is watched. */
export const WATCHES_TREES = process.platform === 'win32' || process.platform === 'darwin';
const HISTORY = ['archive', 'cancelled'];
/** What these hold grows with use, so they are watched without it. */
const UNBOUNDED = [RUNTIME, path.posix.dirname(EXPERIMENTS)];

export type Worktrees = Awaited<ReturnType<Reader['watched']>>;
/** For each folder, the only entries that matter in it, or `all`. */
export type Wanted = Map<string, Set<string> | 'all'>;

/** The folders to watch. Their number grows with the open changes, and with nothing else. */
export function wantedFolders(worktrees: Worktrees): Wanted {
  const wanted: Wanted = new Map();
  for (const { root, folders } of worktrees) {
    const names = new Set<string>();
    const descend = (folder: string): void => {
      if (wanted.get(folder) === 'all') return;
      wanted.set(folder, 'all');
      if (WATCHES_TREES || UNBOUNDED.includes(relativeTo(root, folder) ?? '')) return;
      for (const name of liveSubfolders(folder)) {
        names.add(name);
        descend(path.join(folder, name));
      }
    };
    const want = (folder: string): void => {
      if (leadsOutside(root, folder)) return;
      descend(folder);
      // The folders above it tell when it is made, moved or removed.
      for (let child = folder; child.startsWith(root + path.sep); child = path.dirname(child)) {
        const entries = wanted.get(path.dirname(child)) ?? new Set<string>();
        if (entries !== 'all') wanted.set(path.dirname(child), entries.add(path.basename(child)));
      }
    };
    folders.forEach(want);
    // The runtime folder keeps snapshots and past changes too. An open change's part is named like its folder of documents.
    for (const { id } of WORKFLOWS) {
      const changes = path.join(root, RUNTIME, id, 'changes');
      for (const name of liveSubfolders(changes)) if (names.has(name)) want(path.join(changes, name));
    }
  }
  return wanted;
}

function liveSubfolders(folder: string): string[] {
  const isHistory = HISTORY.includes(path.basename(folder));
  return (ifReadable(() => listFolder(folder, '.')) ?? [])
    .filter((entry) => entry.isDirectory() && entry.name !== 'node_modules' && !(isHistory && DATED.test(entry.name)))
    .map(({ name }) => name);
}
