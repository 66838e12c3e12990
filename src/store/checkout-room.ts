import { idOf } from './file-version.ts';
import { git } from './git.ts';
import { differences } from './refs.ts';
import { needRoom, roomIn } from './room.ts';

/** For git's index and new objects. */
const MARGIN = 32 * 2 ** 20;
const PLENTY = 2 ** 32;
const BLOCK = 4096;

/**
 * Throws unless there is room to take a checkout from either commit to the other.
 * Git that runs out of it leaves files cut short, which nothing could then tell from the user's own edits.
 */
export async function needRoomToMove(cwd: string, one: string, other: string): Promise<void> {
  if (roomIn(cwd) > PLENTY) return;
  const versions = (await differences(cwd, one, other)).flatMap(({ from, to }) => [from ?? [], to ?? []].flat());
  const ids = versions.map((version) => `${idOf(version)}\n`).join('');
  const sizes = (await git({ cwd }, ['cat-file', '--batch-check=%(objectsize)'], ids)).match(/^\d+$/gm) ?? [];
  needRoom(cwd, MARGIN + [...sizes].reduce((sum, size) => sum + Number(size) + BLOCK, 0));
}
