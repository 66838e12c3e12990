import fs from 'node:fs';
import { ifPresent } from './files.ts';

/** The free bytes of a folder's disk. One that does not tell counts as having room. */
export function roomIn(folder: string): number {
  const disk = ifPresent(() => fs.statfsSync(folder));
  return disk?.blocks ? disk.bfree * disk.bsize : Infinity;
}

/** Throws as a write would, unless the folder's disk has this much room. */
export function needRoom(folder: string, bytes: number): void {
  if (roomIn(folder) >= bytes) return;
  const reason = `ENOSPC: less than ${Math.ceil(bytes / 2 ** 20)} MB free`;
  throw Object.assign(new Error(reason), { code: 'ENOSPC', path: folder });
}
