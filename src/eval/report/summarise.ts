import { belowThreshold, gridOf } from '../layout.ts';
import type { Experiment, RunRecord } from '../records.ts';
import { estimateGain, estimateShift, gain, type Pair } from './statistics/differences.ts';
import { mean, median, sum } from './statistics/moments.ts';
import { estimatePass, passAll, passAny } from './statistics/pass-rates.ts';
import {
  type Amount,
  type AtK,
  type Comparison,
  type Counts,
  QUANTITIES,
  type Quantity,
  SUMMARY_SCHEMA,
  type Summary,
  type TreatmentSummary,
} from './summary.ts';

type Runs = readonly RunRecord[];
type Measure = (run: RunRecord) => number | null | undefined;

export const MEASURES: Record<keyof TreatmentSummary['usage'], Measure> = {
  tokens: ({ tokens }) => tokens && tokens.input + tokens.output + tokens.cacheRead + tokens.cacheWrite,
  input: ({ tokens }) => tokens?.input,
  output: ({ tokens }) => tokens?.output,
  cacheRead: ({ tokens }) => tokens?.cacheRead,
  cacheWrite: ({ tokens }) => tokens?.cacheWrite,
  turns: ({ turns }) => turns,
  durationMs: ({ durationMs }) => durationMs,
  costUsd: ({ costUsd }) => costUsd,
};

const graded = (runs: Runs): Runs => runs.filter(({ outcome }) => outcome !== 'error');
const reported = (runs: Runs, measure: Measure): number[] => runs.flatMap((run) => measure(run) ?? []);

/** By task, then treatment, then repeat, as the experiment lists them. */
export function inOrder({ tasks, treatments }: Experiment, runs: Runs): RunRecord[] {
  const names = tasks.map(({ name }) => name);
  return runs.toSorted(
    (a, b) =>
      names.indexOf(a.task) - names.indexOf(b.task) ||
      treatments.indexOf(a.treatment) - treatments.indexOf(b.treatment) ||
      a.repeat - b.repeat,
  );
}

/** Every figure of a report. The order of the runs does not matter. */
export function summarise(experiment: Experiment, records: Runs): Summary {
  const { id, name, cometVersion, skill, count, partial, agent, judge, threshold } = experiment;
  const runs = inOrder(experiment, records);
  const tasks = experiment.tasks.map((task) => task.name);
  const arms = experiment.treatments.map((treatment) => ({
    name: treatment,
    runs: runs.filter((run) => run.treatment === treatment),
  }));
  const planned = gridOf(experiment).length;
  const counts = countsOf(runs);
  return {
    schema: SUMMARY_SCHEMA,
    experiment: {
      ...{ id, name, cometVersion, skill, count, partial, tasks },
      agent: agent.agent,
      model: agent.model,
      judge: judge && { agent: judge.agent, model: judge.model },
    },
    runs: {
      planned,
      graded: counts.runs,
      errors: counts.errors,
      missing: planned - runs.length,
      unconfined: runs.filter(({ confinement }) => confinement === 'none').length,
    },
    ...(threshold !== null && {
      threshold: { share: threshold, below: belowThreshold({ experiment, runs }, threshold) },
    }),
    treatments: arms.map((arm) => treatmentOf(arm, tasks, skill?.name)),
    comparisons: arms.flatMap((baseline, at) =>
      arms.slice(at + 1).flatMap((arm) => compare(arm, baseline, tasks) ?? []),
    ),
    spent: amountsOf(runs, { agentUsd: MEASURES.costUsd, judgeUsd: (run) => run.judge?.costUsd }),
  };
}

/** One treatment's runs. */
interface Arm {
  name: string;
  runs: Runs;
}

const runsOn = ({ runs }: Arm, task: string): Runs => runs.filter((run) => run.task === task);

function countsOf(runs: Runs): Counts {
  const errors = runs.length - graded(runs).length;
  return { runs: runs.length - errors, passed: runs.filter(({ outcome }) => outcome === 'passed').length, errors };
}

function amountsOf(runs: Runs, measures: Record<string, Measure>): Record<string, Amount> {
  return Object.fromEntries(
    Object.entries(measures).flatMap(([key, measure]) => {
      const values = reported(runs, measure);
      if (!values.length) return [];
      return [[key, { runs: values.length, total: sum(values), mean: mean(values), median: median(values) }]];
    }),
  );
}

function treatmentOf(arm: Arm, names: string[], skill: string | undefined): TreatmentSummary {
  const tasks = names.map((task) => ({ name: task, ...countsOf(runsOn(arm, task)) }));
  const causes: TreatmentSummary['causes'] = {};
  for (const { attribution } of arm.runs)
    if (attribution) causes[attribution.cause] = (causes[attribution.cause] ?? 0) + 1;
  const counted = graded(arm.runs);
  const seen = counted.filter(({ skillsUsed }) => skillsUsed);
  const loaded = seen.filter(({ skillsUsed }) => skill && skillsUsed?.includes(skill));
  const criteria = counted.flatMap(({ checks }) => checks.filter(({ kind }) => kind === 'rubric'));
  const errors = counted.filter(({ judge }) => judge?.error !== undefined).length;
  const rubric = { criteria: criteria.length, met: criteria.filter(({ passed }) => passed).length, errors };
  return {
    name: arm.name,
    ...countsOf(arm.runs),
    byK: Array.from({ length: Math.max(0, ...tasks.map(({ runs }) => runs)) }, (_, index) => atK(tasks, index + 1)),
    tasks,
    causes,
    usage: amountsOf(counted, MEASURES),
    ...(skill && seen.length ? { skillLoaded: { runs: loaded.length, of: seen.length } } : {}),
    ...(criteria.length + errors > 0 && { modelJudgedRubric: rubric }),
  };
}

function atK(all: Counts[], k: number): AtK {
  const tasks = all.filter(({ runs }) => runs >= k);
  return {
    k,
    tasks: tasks.length,
    passAtK: estimatePass(passAny, tasks, k),
    passHatK: estimatePass(passAll, tasks, k),
  };
}

function compare(treatment: Arm, baseline: Arm, tasks: string[]): Comparison | null {
  const shared = tasks
    .map((task) => [graded(runsOn(treatment, task)), graded(runsOn(baseline, task))] as const)
    .filter((sides) => sides.every((runs) => runs.length));
  if (!shared.length) return null;
  const pairs = shared.map(([ours, theirs]): Pair => [countsOf(ours), countsOf(theirs)]);
  const tasksThatMoved = (sign: number): number => pairs.filter((pair) => Math.sign(gain(pair)) === sign).length;
  const shiftIn = (quantity: Quantity) => {
    const differences = shared.flatMap((sides) => {
      const [ours = [], theirs = []] = sides.map((runs) => reported(runs, MEASURES[quantity]));
      return ours.length && theirs.length ? mean(ours) - mean(theirs) : [];
    });
    return differences.length ? [[quantity, estimateShift(differences)] as const] : [];
  };
  return {
    treatment: treatment.name,
    baseline: baseline.name,
    tasks: { better: tasksThatMoved(1), same: tasksThatMoved(0), worse: tasksThatMoved(-1) },
    passRate: estimateGain(pairs),
    usage: Object.fromEntries(QUANTITIES.flatMap(shiftIn)),
  };
}
