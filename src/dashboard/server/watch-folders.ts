import fs from 'node:fs';
import path from 'node:path';
import { ifReadable } from '../../store/files.ts';
import { WATCHES_TREES, type Wanted, type Worktrees, wantedFolders } from './wanted-folders.ts';

/** Watchers that follow a changing set of folders. */
export function watchFolders(onChange: () => void): { aim(worktrees: Worktrees): void } {
  const open = new Map<string, { watcher: fs.FSWatcher; inode: number }>();
  let wanted: Wanted = new Map();

  function close(folder: string): void {
    open.get(folder)?.watcher.close();
    open.delete(folder);
  }

  function hear(folder: string, name: string | null): void {
    const entries = wanted.get(folder);
    // A folder reports its own removal under its own name, and its successor may be given the same inode.
    const mayBeGone = name === path.basename(folder);
    if (mayBeGone) close(folder);
    if (mayBeGone || name === null || entries === 'all' || entries?.has(name)) onChange();
  }

  function start(folder: string, inode: number): void {
    try {
      const recursive = WATCHES_TREES && wanted.get(folder) === 'all';
      const watcher = fs.watch(folder, { recursive }, (_event, name) => hear(folder, name));
      open.set(folder, { watcher: watcher.on('error', () => close(folder)), inode });
    } catch {
      // The folder has gone, or the system has no watches left. The next aim tries again, and polling covers the gap.
      close(folder);
    }
  }

  return {
    aim(worktrees) {
      wanted = wantedFolders(worktrees);
      for (const folder of open.keys()) if (!wanted.has(folder)) close(folder);
      for (const folder of wanted.keys()) {
        const inode = ifReadable(() => fs.statSync(folder, { throwIfNoEntry: false }))?.ino;
        if (inode === open.get(folder)?.inode) continue;
        close(folder);
        if (inode !== undefined) start(folder, inode);
      }
    },
  };
}
