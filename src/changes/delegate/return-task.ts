import { breachesOf, startOfWork } from '../../delegation/contract.ts';
import { placeOfTask, readWorker } from '../../delegation/places.ts';
import { recordOf, sentBack, withTask } from '../../delegation/records.ts';
import { logOf } from '../../delegation/task-checks.ts';
import { isPlaceholder } from '../../documents/content-rules.ts';
import { type Finding, isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { redact } from '../../evidence/redact.ts';
import { VERIFIER_AGENT } from '../../guard/events.ts';
import { installedPlatforms } from '../../hosts/installed.ts';
import { acquire } from '../../store/lock.ts';
import { openProject } from '../../store/project.ts';
import { commitOf, differences } from '../../store/refs.ts';
import type { Account } from '../../workflows/definition.ts';
import { taskPacket } from '../../workflows/delegation-step.ts';
import { redKey } from '../../workflows/gates/test-first.ts';
import { WORKFLOWS } from '../../workflows/registry.ts';
import type { Context } from '../context.ts';
import { loadChange } from '../load-change.ts';
import { findPlace, lockOf } from '../place.ts';
import { proceed, type Report } from '../report.ts';
import { standingOf } from '../report-on.ts';
import { ownFiles } from '../tree.ts';
import { accountWrites, outputOf } from './account.ts';
import { amend, planFor } from './amend.ts';
import { returnArgs } from './brief-worker.ts';
import { prepareReview } from './review-task.ts';

interface Request {
  name: string;
  task: string;
  /** A revision as seen from `cwd`. Without one, what the task's worktree has checked out. */
  commit: string | undefined;
  cwd: string;
  blocked: string | undefined;
  /** For a workflow that keeps a summary of each task. */
  notes?: Account['notes'];
}

/** A worker's one command. It does not wait for the coordinator, and a refusal changes nothing. */
export async function returnTask(context: Context, request: Request): Promise<Report | Refusal> {
  // A task's worktree has only a copy of the change. Its command ends with where the change is.
  const home = readWorker(context.project.root)?.commandArgs.at(-1);
  const project = home ? await openProject(home) : context.project;
  return isRefusal(project) ? project : returnAtHome({ ...context, project }, request);
}

async function returnAtHome(context: Context, request: Request): Promise<Report | Refusal> {
  const place = findPlace(context.project, request.name);
  if (isRefusal(place)) return place;
  const release = await acquire(
    context.project.root,
    `${lockOf(place)}.${request.task.replace(/[^\w.-]/g, '_').slice(0, 100)}.return`,
  );
  try {
    const change = await loadChange(context.project, place);
    if (isRefusal(change)) return change;
    const { root, config } = context.project;
    const { name, state, workflow } = change;
    const { task: id, blocked } = request;
    const record = recordOf(state, id);
    const told = (summary: 'task-returned' | 'task-given-up', now: ChangeState): Report => ({
      summary: message(now.delegation?.direct ? `${summary}-direct` : summary, { task: id }),
      language: now.language,
      change: standingOf(change, now),
      details:
        recordOf(now, id)?.review === 'awaited'
          ? [message('review-ready', { agent: VERIFIER_AGENT, packet: taskPacket(place.runtime, id) })]
          : [],
      data: { task: recordOf(now, id) },
      continuation: now.delegation?.direct
        ? proceed('advance-tasks', ['next', name])
        : { disposition: 'done', action: 'none', instructions: [], commandArgs: null },
    });
    if (state.status === 'done') return refuse('gate', message('task-change-over', { name }));
    const worktree = record && placeOfTask(root, name, id).root;
    const isThere = worktree !== undefined && readWorker(worktree) !== null;
    const revision = request.commit ?? 'HEAD';
    const seenFrom = request.commit && !/^[0-9a-f]+$/.test(revision) ? request.cwd : isThere ? worktree : null;
    const commit = seenFrom && !revision.startsWith('-') ? await commitOf(seenFrom, revision) : null;
    if (record?.commit && blocked === undefined) {
      return !commit || commit === record.commit
        ? told('task-returned', state)
        : refuse('gate', message('task-returned-before', { task: id, commit: record.commit.slice(0, 12) }));
    }

    const requirements = await workflow.readRequirements({ project: context.project, folder: change.folder, state });
    const { tasks, general } = planFor(context.project, state, requirements);
    const task = tasks.find((each) => each.id === id);
    const head = state.delegation?.head;
    if (!task || !isThere || record?.status !== 'out' || !record.base || !head)
      return refuse('gate', message('task-not-out', { task: id }));
    // The checks are commands, and only those that the user has confirmed may run.
    if (change.origin !== 'local' || requirements.hash !== state.confirmed?.hash)
      return refuse('gate', message('task-plan-changed', { task: id }));

    const isSame = (now: ChangeState): boolean =>
      recordOf(now, id)?.status === 'out' && recordOf(now, id)?.base === record.base;
    const settle = async (
      summary: 'task-returned' | 'task-given-up',
      update: (now: ChangeState) => ChangeState,
      writes?: Parameters<typeof amend>[4],
    ) => {
      const amended = await amend(
        context.project,
        change,
        summary,
        (now) => (isSame(now) ? update(now) : null),
        writes,
      );
      return amended ? told(summary, amended.state) : refuse('conflict', message('task-not-out', { task: id }));
    };
    if (blocked !== undefined)
      return await settle('task-given-up', (now) => sentBack(now, id, redact(root, blocked).slice(0, 2000)));

    const ended = context.progress(message('running-task-checks', { task: id }), undefined);
    const { isOwn } = ownFiles(config, [workflow], installedPlatforms(root));
    const archives = WORKFLOWS.map((each) => each.layout(config).archive);
    const { summary = '', selfCheck = '', method } = request.notes ?? {};
    const isUnnoted = workflow.summarise && [summary, selfCheck].some(isPlaceholder);
    const findings: Finding[] = await (commit && !isUnnoted
      ? breachesOf({ task, root: worktree, commit, base: record.base, head, general, archives, isOwn })
      : Promise.resolve([message(commit ? 'return-unnoted' : 'return-no-commit', { commit: revision.slice(0, 80) })])
    ).finally(ended);
    if (findings.length || !commit) {
      const again = [...returnArgs(root, change, id).slice(1), ...(request.commit ? ['--commit', '<commit>'] : [])];
      return {
        summary: message('task-refused', { task: id }),
        language: state.language,
        refused: 'gate',
        findings,
        continuation: proceed('return', again),
      };
    }
    const reds = task.mustFailFirst && task.check ? [redKey(task.check)] : [];
    const review = (await prepareReview(context, change, task, { ...record, commit })) ? 'awaited' : null;
    const returned = (now: ChangeState): ChangeState => ({
      ...withTask(now, id, { status: 'returned', commit, review }),
      reds: { ...now.reds, seen: [...new Set([...now.reds.seen, ...reds])] },
    });
    if (!workflow.summarise) return await settle('task-returned', returned);

    const edits = await differences(worktree, await startOfWork(worktree, commit, head), commit);
    const account: Account = {
      task,
      commit,
      paths: edits.map(({ path }) => path),
      output: task.check ? outputOf(worktree, logOf(task.check)) : [],
      wasRed: reds.length > 0 && edits.length > 0,
      notes: {
        summary: redact(root, summary),
        selfCheck: redact(root, selfCheck),
        method: method && redact(root, method),
      },
    };
    return await settle('task-returned', returned, accountWrites(context.project, change, account));
  } finally {
    release();
  }
}
