import fs from 'node:fs';
import path from 'node:path';
import lockfile from 'proper-lockfile';
import { errorCode, ifPresent, runtimeFolder } from './files.ts';
import { RUNTIME } from './paths.ts';

// A holder is judged by its heartbeat, because a sandbox gives each command its own process ids.
const SILENT_MS = 5000;
const HEARTBEAT_MS = 1000;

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
  const file = path.join(runtimeFolder(root, `${RUNTIME}/locks`), name);
  let lastBeat: number | undefined;
  for (let pause = 4; ; pause = Math.min(pause * 2, 100)) {
    const release = tryLock(file);
    if (release) return release;
    const beat = ifPresent(() => fs.statSync(`${file}.lock`))?.mtimeMs;
    if (lastBeat !== undefined && beat !== undefined && beat !== lastBeat && giveUp?.()) return null;
    lastBeat = beat;
    await new Promise((resolve) => setTimeout(resolve, pause * (0.5 + Math.random())));
  }
}

function tryLock(file: string): Release | null {
  let held = true;
  const onCompromised = (): void => {
    // A holder that was suspended for too long has lost the lock. Its writes are still checked against what it read.
    held = false;
  };
  try {
    const release = lockfile.lockSync(file, {
      fs: LOCK_FS,
      realpath: false,
      stale: SILENT_MS,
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
