import fs from 'node:fs';
import { ifPresent } from './files.ts';

/** The bytes of a folder's disk that this user may fill: some are kept for root. One that does not tell counts as having room. */
export function roomIn(folder: string): number {
  const disk = ifPresent(() => fs.statfsSync(folder));
  return disk?.blocks ? (process.getuid?.() === 0 ? disk.bfree : disk.bavail) * disk.bsize : Infinity;
}

/** Throws as a write would, unless the folder's disk has this much room. */
export function needRoom(folder: string, bytes: number): void {
  if (roomIn(folder) >= bytes) return;
  const reason = `ENOSPC: less than ${Math.ceil(bytes / 2 ** 20)} MB free`;
  throw Object.assign(new Error(reason), { code: 'ENOSPC', path: folder });
}

/** Throws if a program's failure may be owed to a full disk. It may have tidied up after itself, and had no room to say why. */
export function ruleOutFullDisk(folder: string): void {
  needRoom(folder, 2 ** 20);
}
