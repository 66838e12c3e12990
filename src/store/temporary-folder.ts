import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { errorCode, ifReadable } from './files.ts';
import { onInterrupt } from './on-interrupt.ts';

// An owner is judged by its heartbeat, because a sandbox gives each command its own process ids.
const HEARTBEAT_MS = 10_000;
const SILENT_MS = 10 * 60_000;
const WHOLE = { recursive: true, force: true, maxRetries: 3 };

/** A private folder that is gone afterwards. Those that killed runs left under the same prefix go too. */
export async function withTemporaryFolder<Result>(
  prefix: string,
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const parent = fs.realpathSync.native(os.tmpdir());
  for (const name of ifReadable(() => fs.readdirSync(parent)) ?? []) {
    const left = path.join(parent, name);
    if (name.slice(0, -'XXXXXX'.length) === prefix && isAbandoned(left)) await remove(left);
  }
  const folder = fs.mkdtempSync(path.join(parent, prefix));
  const beat = (): unknown => ifReadable(() => fs.utimesSync(folder, new Date(), new Date()));
  const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
  const forget = onInterrupt(() => {
    try {
      fs.rmSync(folder, WHOLE);
    } catch (error) {
      leaveForLater(error);
    }
  });
  try {
    return await use(folder);
  } finally {
    await remove(folder);
    clearInterval(heartbeat);
    forget();
  }
}

function isAbandoned(folder: string): boolean {
  const stat = ifReadable(() => fs.lstatSync(folder));
  return (
    !!stat?.isDirectory() && stat.uid === (process.getuid?.() ?? stat.uid) && Date.now() - stat.mtimeMs > SILENT_MS
  );
}

const remove = (folder: string): Promise<void> => fs.promises.rm(folder, WHOLE).catch(leaveForLater);

/** A file that is held open or protected must not cost the work its result. */
function leaveForLater(error: unknown): void {
  if (!['EBUSY', 'ENOTEMPTY', 'EACCES', 'EPERM'].includes(errorCode(error) ?? '')) throw error;
}
