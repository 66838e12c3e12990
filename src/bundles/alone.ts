import { acquire } from '../store/lock.ts';
import { settleJournal } from '../store/project.ts';

/** Runs a command that reads and then writes a record, with no other doing so meanwhile. A dry run writes no lock. */
export async function alone<Result>(root: string, dryRun: boolean, run: () => Promise<Result>): Promise<Result> {
  const release = dryRun ? null : await acquire(root, 'bundles');
  try {
    if (!dryRun) await settleJournal(root);
    return await run();
  } finally {
    release?.();
  }
}
