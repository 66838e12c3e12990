import { checkoutOf } from './branch.ts';
import { needRoomToMove } from './checkout-room.ts';
import { tryGit } from './git.ts';
import { commitOf, uncommittedFiles } from './refs.ts';
import type { Ran } from './run-program.ts';
import { whileMerging } from './way-back.ts';

/**
 * Puts the checkout on a new branch, which starts at `start` or else where the checkout is.
 * `isMade` says that an earlier git made the branch, and was stopped before it moved HEAD.
 */
export async function enterBranch(
  root: string,
  branch: string,
  { start, isMade }: { start: string | undefined; isMade: boolean },
): Promise<Ran> {
  const where = isMade ? ['--no-guess', '--', branch] : ['-c', branch, ...(start ? ['--no-track', start] : [])];
  const enter = (): Promise<Ran> => tryGit({ cwd: root }, ['switch', '-q', ...where]);
  const [from, to] = start ? await Promise.all([commitOf(root, 'HEAD'), commitOf(root, start)]) : [];
  if (!from || !to || from === to) return enter();

  const folder = checkoutOf(root) ?? root;
  await needRoomToMove(folder, from, to);
  const edited = (await uncommittedFiles(folder)).map(({ path }) => path);
  return whileMerging(root, { folder, tips: [from, to], edited, commits: false }, async (repair) => {
    const entered = await enter();
    if (entered.code) await repair();
    return entered;
  });
}
