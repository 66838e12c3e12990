import fs from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { realPath, relativeTo } from '../store/files.ts';

/** Blocking calls are quicker than a trip to the thread pool for each, but timers and heartbeats need their turn. */
const ENTRIES_A_TURN = 200;

/**
 * Lays a folder over another, leaving out whatever is or lies in `hidden`, also when a link leads there.
 * What is in the way is replaced, never followed: the agent may have left a link. No link of the copy leads out of it.
 */
export async function copyTree(from: string, to: string, hidden: readonly string[] = []): Promise<void> {
  const source = realPath(from);
  const unseen = hidden.map((each) => realPath(each)).filter((each) => relativeTo(each, source) === null);
  let entries = 0;
  const copy = async (folder: string, into: string, above: string[]): Promise<void> => {
    const entered = [...above, folder];
    if (!fs.lstatSync(into, { throwIfNoEntry: false })?.isDirectory()) {
      fs.rmSync(into, { force: true });
      fs.mkdirSync(into, { recursive: true });
    }
    for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
      if (++entries % ENTRIES_A_TURN === 0) await setImmediate();
      const [named, target] = [path.join(folder, entry.name), path.join(into, entry.name)];
      const isLink = entry.isSymbolicLink();
      const real = isLink ? realPath(named) : named;
      if (unseen.some((each) => relativeTo(each, real) !== null)) continue;
      const isInner = isLink && relativeTo(source, real) !== null && relativeTo(source, folder) !== null;
      const kind = isLink ? fs.statSync(real, { throwIfNoEntry: false }) : entry;
      if (!isInner && kind?.isDirectory()) {
        if (entered.every((each) => relativeTo(real, each) === null)) await copy(real, target, entered);
      } else if (isInner || kind?.isFile()) {
        fs.rmSync(target, { recursive: true, force: true });
        if (isInner) fs.symlinkSync(path.relative(folder, real) || '.', target);
        else fs.copyFileSync(real, target, fs.constants.COPYFILE_FICLONE);
      }
    }
  };
  await copy(source, to, []);
}
