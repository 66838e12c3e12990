import { say } from '../../../content/index.ts';
import { isFinished, ready, type Task } from '../../delegation/graph.ts';
import { land, merge, pointBranch } from '../../delegation/integration.ts';
import { INTEGRATION, placeOfTask, WORKER, type Worker } from '../../delegation/places.ts';
import { recordOf, sentBack, withDelegation, withTask } from '../../delegation/records.ts';
import { failedChecks } from '../../delegation/task-checks.ts';
import { closeWorktree, isTaken, openWorktree, withCommitOfFiles } from '../../delegation/worktrees.ts';
import { abridge, type Finding, message, type Refusal, refuse } from '../../engine/finding.ts';
import type { ChangeState, TaskRecord } from '../../engine/state.ts';
import { versionsOf } from '../../evidence/implementation.ts';
import type { Check } from '../../store/config.ts';
import { exists, readFile, writeRuntime } from '../../store/files.ts';
import { git } from '../../store/git.ts';
import { commitOf } from '../../store/refs.ts';
import { gitUnwritable } from '../../store/workspace.ts';
import type { Effect } from '../../workflows/facts.ts';
import type { Change } from '../load-change.ts';
import type { Work } from '../work.ts';
import { amend, planFor } from './amend.ts';
import { briefWorker } from './brief-worker.ts';
import { reviewTask } from './review-task.ts';

type Request = Extract<Effect, { kind: 'delegate' }>;

/** One pass over a change's tasks. Each step looks at the state, so repeating a pass that was killed finishes it. */
interface Pass extends Work {
  change: Change;
  tasks: Task[];
  general: Check[];
  /** Commits an update, and keeps `change` current. */
  update(
    event: string,
    next: (state: ChangeState) => ChangeState | null,
    writes?: Parameters<typeof amend>[4],
  ): Promise<void>;
}

const recordsOf = ({ change }: Pass): TaskRecord[] => change.state.delegation?.tasks ?? [];

/** Reviews and merges what has been returned, hands out what is ready, and brings the work home once all is in. */
export async function tendTasks(work: Work, from: Change, request: Request): Promise<null> {
  const { project } = work.context;
  const pass: Pass = {
    ...work,
    ...planFor(project, from.state, await work.facts.fact('requirements', from.state)),
    change: from,
    async update(event, next, writes) {
      pass.change = (await amend(project, from, event, next, writes)) ?? pass.change;
    },
  };
  const refusal =
    (await gitUnwritable(project.root)) ??
    (await takeStock(pass)) ??
    (await reviewAll(pass, request)) ??
    (await integrateAll(pass)) ??
    (await handOut(pass)) ??
    (await bringHome(pass));
  work.facts.tend(refusal ?? { findings: [] });
  return null;
}

/** Another clone may lack the commits that the state names, and the plan may have lost a task. */
async function takeStock(pass: Pass): Promise<null> {
  const { root } = pass.context.project;
  const { name, state } = pass.change;
  const { head = null } = state.delegation ?? {};
  const isLost = head !== null && !(await commitOf(root, head));
  if (isLost) {
    pass.remark(message('tasks-lost', { branch: placeOfTask(root, name, INTEGRATION).branch }));
    await pass.update('tasks-restarted', (now) =>
      withDelegation(now, {
        start: null,
        head: null,
        stage: 'working',
        tasks: now.delegation?.tasks.filter(({ landed, status }) => landed || status === 'done-before'),
      }),
    );
  }
  const planned = new Set(pass.tasks.map(({ id }) => id));
  for (const record of recordsOf(pass).filter((each) => !isFinished(each))) {
    const { id, commit } = record;
    if (!planned.has(id)) {
      pass.remark(message('task-dropped', { task: id, folder: placeOfTask(root, name, id).folder }));
      await pass.update('task-dropped', (now) =>
        withDelegation(now, { tasks: now.delegation?.tasks.filter((each) => each.id !== id) }),
      );
    } else if (commit && !(exists(placeOfTask(root, name, id).root, WORKER) && (await commitOf(root, commit)))) {
      await pass.update('task-lost', (now) => withTask(now, id, { status: 'open', commit: null, review: null }));
    }
  }
  return null;
}

/** Applies an update to a task, unless it has moved on since it was read. */
const whileAt =
  ({ id, commit }: TaskRecord, next: (state: ChangeState) => ChangeState) =>
  (state: ChangeState) =>
    recordOf(state, id)?.commit === commit ? next(state) : null;

async function sendBack(pass: Pass, record: TaskRecord, findings: Finding[]): Promise<void> {
  const { state } = pass.change;
  const redact = await pass.facts.fact('redact', state);
  const note = redact(findings.map((finding) => say(state.language, finding)).join('\n'));
  pass.remark(message('task-came-back', { task: record.id, reason: note.split('\n', 1).join().slice(0, 300) }));
  await pass.update(
    'task-sent-back',
    whileAt(record, (now) => sentBack(now, record.id, note)),
  );
}

async function reviewAll(pass: Pass, { verdict, isUnreviewed }: Request): Promise<Refusal | null> {
  const unusable: Finding[] = [];
  const waiting = recordsOf(pass)
    .filter(({ status }) => status === 'returned')
    .values();
  const lane = async (): Promise<void> => {
    for (const record of waiting) {
      const task = pass.tasks.find(({ id }) => id === record.id);
      if (!task) continue;
      const review = isUnreviewed
        ? ({ kind: 'missing' } as const)
        : await reviewTask(pass, pass.change, task, record, verdict);
      if (review.kind === 'failed') await sendBack(pass, record, review.findings);
      else if (review.kind === 'unusable')
        unusable.push(message('review-unusable', { task: task.id, name: pass.change.name }), ...review.findings);
      else if (review.kind !== record.review) {
        const status = review.kind === 'awaited' ? 'returned' : 'reviewed';
        const outcome = { status, review: review.kind } as Partial<TaskRecord>;
        await pass.update(
          `task-review-${review.kind}`,
          whileAt(record, (now) => withTask(now, task.id, outcome)),
        );
      }
    }
  };
  await Promise.all(Array.from({ length: pass.context.project.config.delegation.max_parallel }, lane));
  return unusable.length ? refuse('gate', ...unusable) : null;
}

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

async function integrateAll(pass: Pass): Promise<Refusal | null> {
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
    const ticked = (state: ChangeState) =>
      (workflow.taskDone?.({ project, folder, state }, id) ?? []).map((write) => ({
        ...write,
        was: readFile(root, write.path),
      }));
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

async function handOut(pass: Pass): Promise<Refusal | null> {
  const { root, config } = pass.context.project;
  const { name, state } = pass.change;
  const { max_parallel, setup } = config.delegation;
  const isSpent = ({ id }: Task): boolean => (recordOf(state, id)?.failures ?? 0) >= config.native.max_verify_failures;
  const chosen = ready(pass.tasks, recordsOf(pass), state.delegation?.direct ? 1 : max_parallel).filter(
    (task) => !isSpent(task),
  );
  for (const { id } of chosen) {
    const place = placeOfTask(root, name, id);
    if (!recordOf(state, id)?.base && (await isTaken(root, place)))
      return refuse('conflict', message('task-place-taken', { ...place }));
  }
  if (chosen.length) {
    const head =
      state.delegation?.head ??
      (await withCommitOfFiles(root, [(await commitOf(root, 'HEAD')) ?? 'HEAD'], async (commit) => commit));
    await pass.update('tasks-handed-out', (now) =>
      chosen.reduce(
        (next, { id }) => withTask(next, id, { status: 'out', base: recordOf(next, id)?.base ?? head }),
        withDelegation(now, { head, start: now.delegation?.start ?? head }),
      ),
    );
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

async function bringHome(pass: Pass): Promise<Refusal | null> {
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
  const conflicts = await land(root, place.root, start, head);
  await closeWorktree(root, { ...place, branch: null }, head);
  pass.facts.forget();
  const { scope } = await pass.facts.fact('tree', pass.change.state);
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
      expected: versionsOf(scope),
      notes: [...(now.delegation?.notes ?? []), ...notes],
      tasks: now.delegation?.tasks.map((record) => ({ ...record, landed: true })),
    }),
  );
  return null;
}
