import { setTimeout as sleep } from 'node:timers/promises';
import type { Update } from '../api.ts';
import type { Reader } from '../views.ts';
import { poll } from './poll.ts';
import { watchFolders } from './watch-folders.ts';

/** Long enough for the writes of one transaction to make one update. */
const GATHER_MS = 15;
/** A check that pours out its log must not keep the page fetching without a break. */
const BREAK_MS = 100;

type Listener = (update: Update) => void;

/** Gives the function by which a page follows the project. While no page does, nothing is watched or read. */
export function updatesOf(
  reader: Reader,
  unwatched?: () => Promise<unknown>,
): (change: string | undefined, listener: Listener) => () => void {
  const listeners = new Set<Listener>();
  let stopWatching: (() => void) | undefined;

  return (change, listener) => {
    listeners.add(listener);
    if (stopWatching) listener({ stale: 'views' });
    else {
      stopWatching = watchViews(reader, unwatched, () => {
        for (const each of listeners) each({ stale: 'views' });
      });
    }
    // Git finds what has moved in the source for less than it would cost to watch every folder of it.
    const stopPolling = poll(
      () => (change === undefined ? reader.stale() : reader.evidence(change)),
      () => listener({ stale: 'evidence' }),
    );
    return () => {
      stopPolling();
      listeners.delete(listener);
      if (listeners.size) return;
      stopWatching?.();
      stopWatching = undefined;
    };
  };
}

/** Calls back once the watchers are in place, and then after each burst of writes. */
function watchViews(reader: Reader, unwatched: (() => Promise<unknown>) | undefined, onChange: () => void): () => void {
  const watchers = watchFolders(notice);
  let [isDue, isBusy, isStopped] = [false, false, false];

  async function aim(): Promise<void> {
    const worktrees = await reader.watched();
    if (!isStopped) watchers.aim(worktrees);
  }

  async function notice(): Promise<void> {
    isDue = true;
    if (isBusy) return;
    isBusy = true;
    while (isDue && !isStopped) {
      await sleep(GATHER_MS);
      isDue = false;
      // New folders are watched before the page reads them, so that no write falls between the two.
      // If they cannot be listed, the page's own request fails the same way and shows why.
      await Promise.allSettled([aim()]);
      onChange();
      await sleep(BREAK_MS);
    }
    isBusy = false;
  }

  void notice();
  // For what no watcher hears of: a worktree made elsewhere, another branch, a network drive, a new report.
  const stopPolling = poll(() => aim().then(() => Promise.all([reader.board(), unwatched?.()])), onChange);
  return () => {
    isStopped = true;
    stopPolling();
    watchers.aim([]);
  };
}
