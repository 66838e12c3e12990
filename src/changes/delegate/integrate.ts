import { isFinished } from '../../delegation/graph.ts';
import { land, merge, pointBranch } from '../../delegation/integration.ts';
import { INTEGRATION, placeOfTask, WORKER, type Worker } from '../../delegation/places.ts';
import { recordOf, withDelegation, withTask } from '../../delegation/records.ts';
import { failedChecks } from '../../delegation/task-checks.ts';
import { closeWorktree, openWorktree } from '../../delegation/worktrees.ts';
import { abridge, isRefusal, message, type Refusal } from '../../engine/finding.ts';
import type { ChangeState, TaskRecord } from '../../engine/state.ts';
import { versionsOf } from '../../evidence/implementation.ts';
import { writeRuntime } from '../../store/files.ts';
import { git } from '../../store/git.ts';
import { differences } from '../../store/refs.ts';
import { type Pass, recordsOf, sendBack, whileAt } from './pass.ts';

async function openIntegration({ context: { project }, change }: Pass, head: string): Promise<Refusal | null> {
  const { name, state } = change;
  const place = placeOfTask(project.root, name, INTEGRATION);
  const refusal = await openWorktree(project.root, place, {
    start: head,
    isDetached: true,
    setup: project.config.delegation.setup,
  });
  const worker = {
    change: name,
    task: INTEGRATION,
    language: state.language,
    writes: [],
    shared: [],
    coordinator: [],
    prompt: '',
    commandArgs: [],
  };
  if (!refusal) writeRuntime(place.root, WORKER, worker satisfies Worker);
  return refusal;
}

/** Merges the reviewed tasks one at a time, and clears away the worktrees of those that are in. */
export async function integrateAll(pass: Pass): Promise<Refusal | null> {
  const { project } = pass.context;
  const { root } = project;
  const { name, workflow, folder } = pass.change;
  const place = placeOfTask(root, name, INTEGRATION);
  const headNow = (): string => pass.change.state.delegation?.head ?? '';
  for (const record of recordsOf(pass).filter(({ status }) => status === 'reviewed')) {
    const { id, commit } = record;
    const head = headNow();
    const refusal = await openIntegration(pass, head);
    if (refusal || !commit) return refusal;
    const { result, conflicts } = await merge(place.root, head, commit, `Merge task ${id}`);
    const own = pass.tasks.find((task) => task.id === id)?.check;
    // A fast-forward gives the files that were checked on return.
    const isChecked = result === commit && !own;
    const failures =
      conflicts.length || isChecked
        ? []
        : await pass.timed('integration', message('running-integration', { task: id }), () =>
            failedChecks({ root: place.root, from: head, to: result }, own, pass.general),
          );
    if (conflicts.length + failures.length) {
      await git({ cwd: place.root }, ['reset', '-q', '--hard', head]);
      const cause = message(conflicts.length ? 'task-conflict' : 'task-breaks', { head, paths: abridge(conflicts) });
      await sendBack(pass, record, [cause, ...failures]);
      continue;
    }
    const ticked = async (state: ChangeState) => (await workflow.taskDone?.({ project, folder, state }, id)) ?? [];
    const done = (now: ChangeState) =>
      withDelegation(withTask(now, id, { status: 'integrated', note: '' }), { head: result });
    await pass.update('task-integrated', whileAt(record, done), ticked);
  }
  if (!headNow()) return null;
  await pointBranch(root, place.branch, headNow());
  for (const { id } of recordsOf(pass).filter(({ status, closed }) => status === 'integrated' && !closed)) {
    const left = placeOfTask(root, name, id);
    if (!(await closeWorktree(root, left, headNow()))) pass.remark(message('worktree-kept', { folder: left.folder }));
  }
  const close = (now: ChangeState): ChangeState | null => {
    const tasks = now.delegation?.tasks ?? [];
    const isDue = ({ id, closed }: TaskRecord): boolean =>
      !closed && recordOf(pass.change.state, id)?.status === 'integrated';
    return tasks.some(isDue)
      ? withDelegation(now, { tasks: tasks.map((each) => (isDue(each) ? { ...each, closed: true } : each)) })
      : null;
  };
  await pass.update('worktrees-closed', close);
  return null;
}

/** A conflict is worth the second walk, since it leaves markers and ends the delegation. */
async function landHere(pass: Pass, worktree: string, work: { start: string; head: string }) {
  const { facts, context, change } = pass;
  for (;;) {
    const snapshot = await facts.snapshot(change.state);
    const landed = await land(context.project.root, worktree, work, snapshot, facts.isDoubted() && facts.canConfirm());
    if (landed) return landed;
    facts.confirm();
  }
}

/** Once every task is in, their work becomes the change's own files. */
export async function bringHome(pass: Pass): Promise<Refusal | null> {
  const { root } = pass.context.project;
  const { name, state } = pass.change;
  const { start, head } = state.delegation ?? {};
  const records = new Map(recordsOf(pass).map((record) => [record.id, record]));
  if (!start || !head || !pass.tasks.every(({ id }) => isFinished(records.get(id)))) return null;
  const refusal = await openIntegration(pass, head);
  if (refusal) return refusal;

  const place = placeOfTask(root, name, INTEGRATION);
  await pass.update('landing', (now) =>
    now.delegation?.stage === 'landing' ? null : withDelegation(now, { stage: 'landing' }),
  );
  const landed = await landHere(pass, place.root, { start, head });
  if (isRefusal(landed)) return landed;
  const { conflicts, written } = landed;
  await closeWorktree(root, { ...place, branch: null }, head);
  const brought = new Set((await differences(root, start, head)).map(({ path }) => path));
  pass.facts.reread([...brought, ...written]);
  // With no walk left, one has only just been taken.
  if (pass.facts.canConfirm()) pass.facts.doubt();
  else pass.facts.forget();
  const { scope } = await pass.facts.fact('tree', pass.change.state);
  // Only the tasks' files are accounted for. Anything else that changed meanwhile is still to be asked about.
  const expected = {
    ...Object.fromEntries(Object.entries(state.delegation?.expected ?? {}).filter(([path]) => !brought.has(path))),
    ...versionsOf(scope.filter(({ path }) => brought.has(path))),
  };
  const unreviewed = recordsOf(pass).flatMap(({ id, review, landed }) => (review === 'missing' && !landed ? id : []));
  const notes = [
    ...(unreviewed.length ? [message('note-unreviewed', { tasks: abridge(unreviewed, 40) })] : []),
    ...(conflicts.length ? [message('note-conflicts', { paths: abridge(conflicts, 40) })] : []),
  ];
  if (conflicts.length) pass.remark(message('landing-conflicts', { paths: abridge(conflicts, 40) }));
  await pass.update('landed', (now) =>
    withDelegation(now, {
      start: null,
      head: null,
      // No task has seen what conflicts with its work, so resolving that falls to the coordinator.
      ...(conflicts.length ? { stage: 'working', released: true } : { stage: 'landed' }),
      expected,
      notes: [...(now.delegation?.notes ?? []), ...notes],
      tasks: now.delegation?.tasks.map((record) => ({ ...record, landed: true })),
    }),
  );
  return null;
}
