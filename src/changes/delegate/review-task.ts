import fs from 'node:fs';
import path from 'node:path';
import { say } from '../../../content/index.ts';
import { startOfWork } from '../../delegation/contract.ts';
import type { Task } from '../../delegation/graph.ts';
import { placeOfTask } from '../../delegation/places.ts';
import { digest } from '../../engine/digest.ts';
import { type Finding, isRefusal, message } from '../../engine/finding.ts';
import { judgedItems, type TaskRecord } from '../../engine/state.ts';
import { parseAnswer } from '../../evidence/answer.ts';
import { diffFiles } from '../../evidence/diff.ts';
import { flagChanges } from '../../evidence/flags.ts';
import { buildPacket, type Packet, renderPacket } from '../../evidence/packet.ts';
import { openRepository } from '../../evidence/repository.ts';
import { needsSubagent, runVerifier } from '../../evidence/verifier.ts';
import { runtimeFolder } from '../../store/files.ts';
import { differences } from '../../store/refs.ts';
import { taskPacket } from '../../workflows/delegation-step.ts';
import type { Context } from '../context.ts';
import type { Work } from '../effects/work.ts';
import { capturedAnswers, gatherer } from '../gather.ts';
import type { Change } from '../load-change.ts';
import { localFiles, TASK_PACKETS } from '../place.ts';

export type Review =
  { kind: 'passed' | 'not-needed' | 'awaited' | 'missing' } | { kind: 'failed' | 'unusable'; findings: Finding[] };

/**
 * Has a fresh Verifier judge one task's commit. An item that it cannot judge yet waits for the whole change's verification.
 * `typed` is an answer that Comet could not capture, which is enough here because that verification follows.
 */
export async function reviewTask(
  work: Pick<Work, 'context' | 'facts' | 'timed'>,
  change: Change,
  task: Task,
  record: TaskRecord,
  typed: string | undefined,
): Promise<Review> {
  const { project, caller } = work.context;
  const { root } = project;
  const state = { ...change.state, acceptance: [...task.review], checks: [], earlier: null };
  const ids = judgedItems(state).map(({ id }) => id);
  if (!ids.length) return { kind: 'not-needed' };
  const id = digest([task.id, record.commit, record.failures, task.review]).slice(0, 16);
  const redact = await work.facts.fact('redact', change.state);
  const judge = (text: string): Review => {
    const answer = parseAnswer(text, ids, redact);
    if (isRefusal(answer)) return { kind: 'unusable', findings: answer.findings };
    if (!answer.acceptance.length)
      return { kind: 'unusable', findings: [message('verdict-requests-spent', { count: 0 })] };
    const findings = answer.acceptance.flatMap(({ result, ...item }) =>
      result === 'failed' ? message('item-failed', item) : [],
    );
    return findings.length ? { kind: 'failed', findings } : { kind: 'passed' };
  };

  // Several packets are out at once, so an answer counts only for the one that it names.
  const heard = [...capturedAnswers(root, localFiles(change).answers, TASK_PACKETS), typed ?? '']
    .filter((text) => text.includes(id))
    .map(judge);
  const usable = heard.find(({ kind }) => kind !== 'unusable');
  if (usable) return usable;
  if (typed?.includes(id)) return judge(typed);

  const worktree = placeOfTask(root, change.name, task.id).root;
  const packet = await packetOf(work, { ...change, state }, worktree, record, id);
  const run =
    record.review === 'awaited'
      ? ({ kind: 'subagent' } as const)
      : await work.timed(`review:${packet.acceptance.length}`, message('running-review', { task: task.id }), () =>
          runVerifier(worktree, project.config.verifier, caller, packet, root),
        );
  if (run.kind === 'answered') return judge(run.text);
  if (run.kind === 'died') return { kind: 'unusable', findings: [run.finding] };
  if (run.kind === 'unavailable') return { kind: 'missing' };
  const file = taskPacket(change.runtime, task.id);
  fs.writeFileSync(path.join(runtimeFolder(root, path.dirname(file)), path.basename(file)), renderPacket(packet));
  return { kind: 'awaited' };
}

async function packetOf(
  { facts }: Pick<Work, 'facts'>,
  { state }: Change,
  worktree: string,
  { id: task, commit }: TaskRecord,
  id: string,
): Promise<Packet> {
  const { documents, checks } = await facts.fact('requirements', state);
  const to = commit ?? 'HEAD';
  const scope = await differences(worktree, await startOfWork(worktree, to, state.delegation?.head ?? to), to);
  const repository = await openRepository(worktree);
  const diffs = await diffFiles(repository, scope);
  const flags = await flagChanges({ root: worktree, repository, scope, diffs, checks, plan: undefined });
  const packet = buildPacket({
    id,
    state,
    handoff: { flags, waived: [], requested_checks: [], acceptance_review: [], known_limits: [] },
    documents,
    scope,
    diffs,
    diffsSince: null,
    requestsLeft: 0,
    notes: [],
    deferred: [],
    artifactsOf: () => [],
    outputOf: () => '',
  });
  return {
    ...packet,
    task,
    root: worktree,
    instructions: `${packet.instructions}\n${say(state.language, message('review-one-task', { task, folder: worktree }))}`,
  };
}

/** Where a subagent must judge, the packet is made on return, which spares the coordinator a command to ask for it. */
export async function prepareReview(
  context: Context,
  change: Change,
  task: Task,
  record: TaskRecord,
): Promise<boolean> {
  if (!needsSubagent(context.project.config.verifier, context.caller)) return false;
  const work: Parameters<typeof reviewTask>[0] = {
    context,
    facts: gatherer(context, change),
    timed: (_key, _label, run) => run(),
  };
  return (await reviewTask(work, change, task, record, undefined)).kind === 'awaited';
}
