import { harmonicMean, mean, standardError, sum } from './moments.ts';
import type { Estimate, Interval, Tally } from './pass-rates.ts';
import { NORMAL_QUANTILE, studentQuantile } from './quantiles.ts';

/** One task under a treatment, and under the one that it is compared with. */
export type Pair = readonly [treatment: Tally, baseline: Tally];

const rate = ({ runs, passed }: Tally): number => passed / runs;
export const gain = ([treatment, baseline]: Pair): number => rate(treatment) - rate(baseline);

function student(values: readonly number[]): Interval {
  const reach = studentQuantile(values.length - 1) * standardError(values);
  return [mean(values) - reach, mean(values) + reach];
}

/** Unbiased where both sides were repeated. A single run shows no spread, so the squared gain bounds it from above. */
function varianceOfGain(pair: Pair): number {
  if (pair.some(({ runs }) => runs < 2)) return gain(pair) ** 2;
  return sum(pair.map((tally) => (rate(tally) * (1 - rate(tally))) / (tally.runs - 1)));
}

/** Bonett and Price's adjustment, with the variance taken within tasks, and half a run's worth for continuity. */
function withinTasks(pairs: readonly Pair[], value: number): Interval {
  const runsPerTask = harmonicMean(pairs.flat().map(({ runs }) => runs));
  const trials = pairs.length * runsPerTask;
  const centre = (value * trials) / (trials + 2);
  const squares = runsPerTask ** 2 * sum(pairs.map(varianceOfGain)) + 2 + 2 * centre * value;
  const reach = (NORMAL_QUANTILE * Math.sqrt(squares) + 0.5) / (trials + 2);
  return [centre - reach, centre + reach];
}

/** The mean gain in pass rate. Each interval imagines one more win and one more loss, so agreement is not certainty. */
export function estimateGain(pairs: readonly Pair[]): Estimate {
  const gains = pairs.map(gain);
  const value = mean(gains);
  const possible = ([low, high]: Interval): Interval => [Math.max(-1, low), Math.min(1, high)];
  return {
    value,
    interval: possible(withinTasks(pairs, value)),
    acrossTasks: possible(student([...gains, 1, -1])),
  };
}

export interface Shift {
  value: number;
  tasks: number;
  /** Absent where the differences show no spread to judge by, as with a single task. */
  acrossTasks?: Interval;
}

/** The mean of the tasks' differences in an unbounded quantity, with the paired t interval. */
export function estimateShift(differences: readonly number[]): Shift {
  const isSpread = new Set(differences.map((difference) => difference.toPrecision(9))).size > 1;
  return {
    value: mean(differences),
    tasks: differences.length,
    ...(isSpread && { acrossTasks: student(differences) }),
  };
}
