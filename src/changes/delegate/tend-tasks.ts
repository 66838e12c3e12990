import { isFinished } from '../../delegation/graph.ts';
import { INTEGRATION, placeOfTask, WORKER } from '../../delegation/places.ts';
import { withDelegation, withTask } from '../../delegation/records.ts';
import { message, type Refusal, refuse } from '../../engine/finding.ts';
import { exists } from '../../store/files.ts';
import { commitOf } from '../../store/refs.ts';
import { gitUnwritable } from '../../store/workspace.ts';
import type { Work } from '../effects/work.ts';
import type { Change } from '../load-change.ts';
import { amend, planFor } from './amend.ts';
import { earnClaims } from './earn-claims.ts';
import { handOut } from './hand-out.ts';
import { bringHome, integrateAll } from './integrate.ts';
import { type Pass, type Request, recordsOf } from './pass.ts';
import { reviewAll } from './review-all.ts';

/**
 * Reviews and merges what has been returned, hands out what is ready, and brings the work home once all is in.
 * Null when the change must be read again.
 */
export async function tendTasks(work: Work, from: Change, request: Request): Promise<Change | null> {
  const { project } = work.context;
  const { facts } = work;
  const pass: Pass = {
    ...work,
    ...planFor(project, from.state, await facts.fact('requirements', from.state)),
    change: from,
    async update(event, next, writes) {
      if (writes) facts.doubt();
      pass.change = (await amend(project, from, event, next, writes)) ?? pass.change;
    },
  };
  const refusal =
    (await repositoryRefusal(project.root)) ??
    (await takeStock(pass)) ??
    (await earnClaims(pass)) ??
    (await reviewAll(pass, request)) ??
    (await integrateAll(pass)) ??
    (await handOut(pass)) ??
    (await bringHome(pass));
  facts.tend(refusal ?? { findings: [] });
  // Workers may have returned while time passed.
  return facts.isDoubted() || pass.change.state.paused ? null : pass.change;
}

async function repositoryRefusal(root: string): Promise<Refusal | null> {
  const refusal = await gitUnwritable(root);
  return refusal && !(await commitOf(root, 'HEAD')) ? refuse('gate', message('tasks-need-git')) : refusal;
}

/** The host may have no subagents, another clone may lack the commits that the state names, and the plan may have lost a task. */
async function takeStock(pass: Pass): Promise<null> {
  const { root } = pass.context.project;
  const { name, state } = pass.change;
  const { head = null } = state.delegation ?? {};
  if (pass.context.caller.platform?.lacksSubagents && !state.delegation?.direct)
    await pass.update('direct-by-host', (now) => withDelegation(now, { direct: true }));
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
