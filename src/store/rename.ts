import fs from 'node:fs';
import { pause } from './pause.ts';

const HELD = ['EPERM', 'EBUSY', 'EACCES'];
const LONGEST_PAUSE_MS = 1024;

/** Windows refuses to rename what a scanner, an indexer or an editor has open, so this keeps trying for two seconds. */
export function rename(from: string, to: string, pauseMs = 4): void {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (pauseMs > LONGEST_PAUSE_MS || !HELD.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    pause(pauseMs);
    rename(from, to, pauseMs * 2);
  }
}
