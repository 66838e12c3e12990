import { ready, type Task } from '../../delegation/graph.ts';
import { moveBranchAside, pointBranch } from '../../delegation/integration.ts';
import { INTEGRATION, placeOfTask, readWorker } from '../../delegation/places.ts';
import { recordOf, withDelegation, withTask } from '../../delegation/records.ts';
import { commitOfStart, isTaken, moveWorktreeAside, openWorktree } from '../../delegation/worktrees.ts';
import { message, type Refusal, refuse } from '../../engine/finding.ts';
import { branchesOf, branchInTheWay } from '../../store/refs.ts';
import { briefWorker } from './brief-worker.ts';
import { type Pass, recordsOf } from './pass.ts';

/** A task is recorded as out before its worktree is made, so that a later pass finishes making it. */
export async function handOut(pass: Pass): Promise<Refusal | null> {
  const { root, config } = pass.context.project;
  const { name, state } = pass.change;
  const { max_parallel, setup } = config.delegation;
  const isSpent = ({ id }: Task): boolean => (recordOf(state, id)?.failures ?? 0) >= config.native.max_verify_failures;
  const chosen = ready(pass.tasks, recordsOf(pass), state.delegation?.direct ? 1 : max_parallel).filter(
    (task) => !isSpent(task),
  );
  for (const { id } of chosen) {
    const place = placeOfTask(root, name, id);
    if (recordOf(state, id)?.base || !(await isTaken(root, place))) continue;
    // Comet's own worktree of this task is left from before the task was dropped, or its record lost.
    const folder = readWorker(place.root)?.task === id && (await moveWorktreeAside(root, place));
    if (!folder || !(await moveBranchAside(root, place.branch)))
      return refuse('conflict', message('task-place-taken', { ...place }));
    pass.remark(message('task-moved-aside', { task: id, folder }));
  }
  if (chosen.length && !state.delegation?.head && !recordsOf(pass).some(({ landed }) => landed)) {
    const { branch } = placeOfTask(root, name, INTEGRATION);
    const clash = branchInTheWay(await branchesOf(root), branch);
    if (clash && clash !== branch) return refuse('conflict', message('task-branch-clash', { clash, branch }));
    const aside = await moveBranchAside(root, branch);
    if (aside) pass.remark(message('integration-moved', { branch: aside }));
  }
  if (chosen.length) {
    const head =
      state.delegation?.head ?? (await commitOfStart(root, await pass.facts.snapshot(state), pass.change.folder));
    await pass.update('tasks-handed-out', (now) =>
      chosen.reduce(
        (next, { id }) => withTask(next, id, { status: 'out', base: recordOf(next, id)?.base ?? head }),
        withDelegation(now, { head, start: now.delegation?.start ?? head }),
      ),
    );
    if (!state.delegation?.head) await pointBranch(root, placeOfTask(root, name, INTEGRATION).branch, head);
  }
  for (const record of recordsOf(pass).filter(({ status }) => status === 'out')) {
    const task = pass.tasks.find(({ id }) => id === record.id);
    if (!task || !record.base) continue;
    const start = record.base;
    const open = () => openWorktree(root, placeOfTask(root, name, task.id), { start, setup });
    const refusal = await (setup ? pass.timed('setup', message('running-setup', { task: task.id }), open) : open());
    if (refusal) return refusal;
    briefWorker(pass.context, pass.change, task, record);
  }
  return null;
}
