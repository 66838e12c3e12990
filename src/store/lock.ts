import fs from 'node:fs';
import path from 'node:path';
import lockfile from 'proper-lockfile';
import { errorCode, ifPresent, listFolder, runtimeFolder } from './files.ts';
import { RUNTIME } from './paths.ts';

// A holder is judged by its heartbeat, because a sandbox gives each command its own process ids.
const SILENT_MS = 5000;
const HEARTBEAT_MS = 1000;
const LOCKS = `${RUNTIME}/locks`;

// proper-lockfile copies the `fs` that it is given, and copying all of Node's loads its streams and watchers.
const { mkdirSync, rmdirSync, statSync, utimesSync } = fs;
const LOCK_FS = { mkdirSync, rmdirSync, statSync, utimesSync };

export type Release = () => void;

/**
 * Takes a named lock of the project, waiting for as long as its holder lives.
 * `giveUp` is asked each time that the holder proves to be alive; when it agrees, the result is null.
 */
export async function acquire(root: string, name: string): Promise<Release>;
export async function acquire(root: string, name: string, giveUp: () => boolean): Promise<Release | null>;
export async function acquire(root: string, name: string, giveUp?: () => boolean): Promise<Release | null> {
  const file = path.join(runtimeFolder(root, LOCKS), name);
  let last: { beat: number | undefined; seenAt: number } | undefined;
  for (let pause = 4; ; pause = Math.min(pause * 2, 100)) {
    const release = tryLock(file, Number.POSITIVE_INFINITY);
    if (release) return release;
    const beat = beatOf(file);
    if (!last || last.beat !== beat) {
      if (last?.beat !== undefined && beat !== undefined && giveUp?.()) return null;
      last = { beat, seenAt: performance.now() };
    }
    // The wait counts too, since a clock that was set back leaves the last beat in the future.
    const silence = beat === undefined ? 0 : Math.max(Date.now() - beat, performance.now() - last.seenAt);
    if (silence > SILENT_MS && clearDead(file, beat)) continue;
    await new Promise((resolve) => setTimeout(resolve, pause * (0.5 + Math.random())));
  }
}

const beatOf = (file: string): number | undefined => ifPresent(() => fs.statSync(`${file}.lock`))?.mtimeMs;

/** The locks whose holders have fallen silent. Acquiring one clears it. */
export function deadLocks(root: string): { name: string; path: string }[] {
  return listFolder(root, LOCKS).flatMap((entry) => {
    const name = entry.name.match(/^(.+)\.lock$/)?.[1];
    const beat = name && beatOf(path.join(root, LOCKS, name));
    return name && beat && Date.now() - beat > SILENT_MS ? { name, path: `${LOCKS}/${entry.name}` } : [];
  });
}

/** One waiter at a time, looking again first: otherwise a slow one would remove the lock that a quick one has just taken. */
function clearDead(file: string, beat: number | undefined): boolean {
  const release = tryLock(`${file}.takeover`, SILENT_MS);
  if (!release) return false;
  try {
    if (beatOf(file) === beat) fs.rmSync(`${file}.lock`, { recursive: true, force: true });
    return true;
  } finally {
    release();
  }
}

function tryLock(file: string, stale: number): Release | null {
  let held = true;
  const onCompromised = (): void => {
    // A holder that was suspended for too long has lost the lock. Its writes are still checked against what it read.
    held = false;
  };
  try {
    const release = lockfile.lockSync(file, {
      fs: LOCK_FS,
      realpath: false,
      stale,
      update: HEARTBEAT_MS,
      onCompromised,
    });
    return () => {
      if (held) release();
    };
  } catch (error) {
    if (errorCode(error) === 'ELOCKED') return null;
    throw error;
  }
}
