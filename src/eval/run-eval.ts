import fs from 'node:fs';
import path from 'node:path';
import type { Report } from '../changes/report.ts';
import { isRefusal, type Message, message, type Refusal, refuse } from '../engine/finding.ts';
import { confined } from '../store/files.ts';
import { acquire } from '../store/lock.ts';
import { agentFor } from './agents/index.ts';
import { checkTasks } from './check-tasks.ts';
import { type Conclusion, conclude } from './conclude.ts';
import { experimentFolder, gridOf, readResults, recordPath, saveExperiment } from './layout.ts';
import { mergeShards } from './merge-shards.ts';
import { type Plan, planExperiment, type Selection, select } from './plan.ts';
import type { Cell } from './records.ts';
import { openLangsmith } from './report/langsmith.ts';
import type { EvalRequest } from './request.ts';
import { runGrid } from './run-grid.ts';
import { findTarget } from './target.ts';

/** All of `comet eval`. The same request again makes only the runs that have not been graded. */
export async function runEval(request: EvalRequest): Promise<Conclusion | Refusal> {
  const { root, language } = request;
  if (request.merge) {
    const send = senderFor(request.suite);
    if (isRefusal(send)) return send;
    const merged = mergeShards(root, path.resolve(request.folder, request.merge), request.threshold);
    return isRefusal(merged) ? merged : conclude(merged, { owed: gridOf(merged), limit: null, send }, request);
  }
  const target = findTarget(request);
  const selection = isRefusal(target) ? target : select(target, request);
  if (isRefusal(selection)) return selection;
  if (request.collect) return collected(selection);
  if (request.checkTasks) return checkTasks(selection, request);
  const plan = planExperiment(selection, request);
  if (isRefusal(plan)) return plan;
  const agent = agentFor(plan.agent, language);
  if (isRefusal(agent)) return agent;
  const judge = plan.judge && agentFor(plan.judge, language);
  if (isRefusal(judge)) return judge;
  // Shards are uploaded once they are merged.
  const send = request.shard ? null : senderFor(request.suite ?? plan.manifest.reporting.suite);
  if (isRefusal(send)) return send;

  const { id } = plan.experiment;
  const { index, of } = request.shard ?? { index: 1, of: 1 };
  const release = await acquire(root, `eval-${id}-${index}-${of}`, () => true);
  if (!release) return refuse('conflict', message('eval-running', { id }));
  try {
    // A shard takes all the treatments of a task's run together, so that no machine favours one of them.
    const own = gridOf(plan.experiment).filter((_, at) => Math.floor(at / plan.treatments.length) % of === index - 1);
    const stored = readResults(path.join(root, experimentFolder(id)));
    const graded = new Set(stored?.runs.filter(({ outcome }) => outcome !== 'error').map((run) => recordPath(id, run)));
    const cells = request.fresh ? own : own.filter((cell) => !graded.has(recordPath(id, cell)));
    if (cells.length && !(await request.announce(forecast(plan, cells, own.length - cells.length, request))))
      return { summary: message('eval-declined') };

    const startedAt = (!request.fresh && stored?.experiment.startedAt) || plan.experiment.startedAt;
    const experiment = { ...plan.experiment, startedAt };
    saveExperiment(root, experiment);
    if (request.fresh) for (const cell of own) fs.rmSync(confined(root, recordPath(id, cell)), { force: true });
    const earlier = request.fresh ? [] : (stored?.runs ?? []);
    const limit = cells.length ? await runGrid({ plan, agent, judge }, cells, earlier, request) : null;
    return await conclude(experiment, { owed: own, limit, send }, request);
  } finally {
    release();
  }
}

const senderFor = (suite: EvalRequest['suite']) => (suite === 'langsmith' ? openLangsmith() : null);

function collected({ name, tasks, treatments, count }: Selection): Report {
  const runs = tasks.length * treatments.length * count;
  return {
    summary: message('eval-collected', { name, runs, tasks: tasks.length, treatments: treatments.join(', '), count }),
    details: tasks.map(({ name, description, prompt }) =>
      message('eval-task-line', {
        name,
        about: (description ?? prompt)
          .trim()
          .replace(/\s+/g, ' ')
          .replace(/^(.{79}).{2,}/u, '$1…'),
      }),
    ),
    data: { tasks: tasks.map((task) => task.name), treatments, count, runs },
  };
}

function forecast({ experiment, tasks }: Plan, cells: Cell[], kept: number, request: EvalRequest): Message[] {
  const { agent, judge, treatments } = experiment;
  const { maxCost, maxTokens } = request;
  const named = (each: typeof agent): string =>
    [...(each.command ?? [each.agent]), each.model, each.baseUrl].filter(Boolean).join(' ');
  const judged = cells.filter((cell) => tasks.find(({ name }) => name === cell.task)?.rubric.length).length;
  const caps = [maxCost && `${maxCost} USD`, maxTokens && `${maxTokens} tokens`].filter(Boolean).join(', ');
  return [
    message('eval-forecast', { runs: cells.length, agent: named(agent), treatments: treatments.join(', ') }),
    ...(kept ? [message('eval-forecast-kept', { kept })] : []),
    ...(judged
      ? [judge ? message('eval-forecast-judge', { judged, agent: named(judge) }) : message('eval-rubric-skipped')]
      : []),
    caps ? message('eval-forecast-cap', { caps }) : message('eval-forecast-no-cap'),
  ];
}
