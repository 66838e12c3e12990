import { harmonicMean, mean } from './moments.ts';
import { betaQuantile, TAIL } from './quantiles.ts';

/** One task's graded runs under one treatment. */
export interface Tally {
  runs: number;
  passed: number;
}

export type Interval = [low: number, high: number];

/** Both intervals are at 95%. */
export interface Estimate {
  value: number;
  /** For these very tasks: only the runs are left to chance. */
  interval: Interval;
  /** For tasks like these: the choice of tasks is left to chance too. */
  acrossTasks: Interval;
}

/** C(c,k)/C(n,k): the chance that k of the runs, drawn without replacement, all passed. Needs k runs at least. */
export function passAll({ runs, passed }: Tally, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, passed - drawn) / (runs - drawn);
  return chance;
}

/** 1 − C(n−c,k)/C(n,k): the chance that one of them passed at least. */
export const passAny = ({ runs, passed }: Tally, k: number): number => 1 - passAll({ runs, passed: runs - passed }, k);

/** Neither argument need be whole. */
function clopperPearson(rate: number, trials: number): Interval {
  const [hits, misses] = [rate * trials, (1 - rate) * trials];
  return [
    hits > 0 ? betaQuantile(TAIL, hits, misses + 1) : 0,
    misses > 0 ? betaQuantile(1 - TAIL, hits + 1, misses) : 1,
  ];
}

/**
 * The mean over tasks, each with k runs at least. A task's estimate varies no more than the mean of floor(n/k)
 * independent trials, and a task drawn at random no more than one trial, so both intervals err on the wide side.
 */
export function estimatePass(estimator: typeof passAll, tallies: readonly Tally[], k: number): Estimate {
  const value = mean(tallies.map((tally) => estimator(tally, k)));
  const trialsPerTask = harmonicMean(tallies.map(({ runs }) => Math.floor(runs / k)));
  return {
    value,
    interval: clopperPearson(value, tallies.length * trialsPerTask),
    acrossTasks: clopperPearson(value, tallies.length),
  };
}
