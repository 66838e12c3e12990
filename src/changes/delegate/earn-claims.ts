import { withTask } from '../../delegation/records.ts';
import { message } from '../../engine/finding.ts';
import { holds } from '../../engine/state.ts';
import { RUNTIME } from '../../store/paths.ts';
import { accountWrites, outputOf } from './account.ts';
import { type Pass, recordsOf } from './pass.ts';

const LOG = `${RUNTIME}/logs/claimed.log`;

/**
 * A document's word that a task is done counts for nothing. Its return is earned again when the change has altered
 * its files and its check passes here. Otherwise it goes to a worker like any other.
 */
export async function earnClaims(pass: Pass): Promise<null> {
  const { project } = pass.context;
  const known = new Set(recordsOf(pass).map(({ id }) => id));
  const claimed = pass.tasks.filter(({ id, isClaimed }) => isClaimed && !known.has(id));
  if (!claimed.length) return null;
  const [{ withProjectCopy }, { runOnce }, { writeSet }] = [
    await import('../../evidence/project-copy.ts'),
    await import('../../evidence/run-once.ts'),
    await import('../../delegation/contract.ts'),
  ];
  const { versions } = await pass.facts.fact('tree', pass.change.state);
  const snapshot = await pass.facts.snapshot(pass.change.state);
  for (const task of claimed) {
    const { id, check } = task;
    const paths = Object.keys(versions).filter(writeSet(task));
    const passes = async (): Promise<boolean> =>
      !check ||
      holds(
        await pass.timed('claim', message('running-task-checks', { task: id }), () =>
          withProjectCopy(project.root, snapshot, [], (copy) => runOnce(project.root, check, LOG, copy)),
        ),
      );
    const isEarned = (paths.length > 0 || (check !== undefined && task.writes?.length === 0)) && (await passes());
    if (!isEarned) pass.remark(message('task-claim-unearned', { task: id }));
    const account = { task, paths, output: isEarned && check ? outputOf(project.root, LOG) : [] };
    await pass.update(
      isEarned ? 'task-earned-again' : 'task-claim-unearned',
      (now) => withTask(now, id, { status: isEarned ? 'done-before' : 'open' }),
      isEarned ? accountWrites(project, pass.change, account) : undefined,
    );
  }
  return null;
}
