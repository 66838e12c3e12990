import fs from 'node:fs';
import path from 'node:path';
import { ifPresent, realPath } from './files.ts';
import { optional } from './optional.ts';
import { rename } from './rename.ts';

interface Options {
  /** False for what need not outlast a power cut. */
  flush?: boolean;
  /** Otherwise the file keeps its mode. */
  mode?: number | undefined;
  /** Nobody else is writing this file. Its staged copy then has a fixed name, and the next write clears what a kill left. */
  isAlone?: boolean;
}

/** Ends that fixed name. */
export const STAGED = '.comet-staged';

/** Leaves the file whole or as it was, whenever the process dies or the disk fills. A link to it stays a link. */
export function replaceFile(file: string, data: string | Uint8Array, options: Options = {}): void {
  const target = realPath(path.resolve(file));
  const old = ifPresent(() => fs.statSync(target));
  const { flush = true, mode = old?.mode, isAlone } = options;
  const staged = isAlone ? target + STAGED : `${target}.${Math.random().toString(36).slice(2)}`;
  if (!old) fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.rmSync(staged, { force: true });
  try {
    fs.writeFileSync(staged, data, { flag: 'wx', mode, flush });
    // A sandbox's user namespace, or a network drive, can have no way to say who owns a file.
    if (old) optional(() => fs.chownSync(staged, old.uid, old.gid));
    if (mode !== undefined) optional(() => fs.chmodSync(staged, mode));
    rename(staged, target);
  } catch (error) {
    fs.rmSync(staged, { force: true });
    // A failed write does not say which file it was.
    throw Object.assign(error as Error, { path: target });
  }
}
