// What a command leaves behind when it is killed.
import { unfinishedJournal } from '../../changes/resume/diagnose.ts';
import { message } from '../../engine/finding.ts';
import { acquire, deadLocks } from '../../store/lock.ts';
import { type Check, fail, pass, warn } from './result.ts';

/** Only a warning, since the next command that wants the lock clears it. */
export const locks: Check = ({ root, project }) => {
  const dead = deadLocks(root).map(({ name, path }) =>
    warn({ id: 'lock-stale', path }, { repair: async () => (await acquire(root, name, () => true))?.() }),
  );
  return dead.length || !project ? dead : [pass(message('doctor-locks'))];
};

export const journal: Check = ({ root }) => unfinishedJournal(root).map(({ finding, ...cure }) => fail(finding, cure));
