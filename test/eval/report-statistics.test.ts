import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateGain, estimateShift } from '../../src/eval/report/statistics/differences.ts';
import { mean } from '../../src/eval/report/statistics/moments.ts';
import { estimatePass, passAll, passAny } from '../../src/eval/report/statistics/pass-rates.ts';
import { studentQuantile } from '../../src/eval/report/statistics/quantiles.ts';

const subsets = (items, k) =>
  k ? items.flatMap((item, at) => subsets(items.slice(at + 1), k - 1).map((rest) => [item, ...rest])) : [[]];

test('pass@k and pass^k are the share of all k-subsets with one pass, and with nothing else', () => {
  const matches = (outcomes) => {
    const tally = { runs: outcomes.length, passed: outcomes.filter(Boolean).length };
    for (let k = 1; k <= outcomes.length; k++) {
      const draws = subsets(outcomes, k);
      expect(passAny(tally, k)).toBeCloseTo(draws.filter((draw) => draw.some(Boolean)).length / draws.length, 12);
      expect(passAll(tally, k)).toBeCloseTo(draws.filter((draw) => draw.every(Boolean)).length / draws.length, 12);
    }
  };
  fc.assert(fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 10 }), matches), { seed: 1, numRuns: 200 });
});

test('both are unbiased: over every outcome of six runs they average to the true chance', () => {
  const p = 0.3;
  const expected = (estimator, k) =>
    [1, 6, 15, 20, 15, 6, 1].reduce(
      (total, ways, passed) => total + ways * p ** passed * (1 - p) ** (6 - passed) * estimator({ runs: 6, passed }, k),
      0,
    );
  for (let k = 1; k <= 6; k++) {
    expect(expected(passAny, k)).toBeCloseTo(1 - (1 - p) ** k, 12);
    expect(expected(passAll, k)).toBeCloseTo(p ** k, 12);
  }
});

const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

test('intervals agree with the tables, and three of three is not certainty', () => {
  expect([1, 4, 30, 1000].map(studentQuantile)).toEqual(near([12.7062, 2.7764, 2.0423, 1.9623], 3));
  const interval = (passed, runs) => estimatePass(passAll, [{ runs, passed }], 1).interval;
  expect(interval(3, 3)).toEqual(near([0.025 ** (1 / 3), 1], 9));
  expect(interval(0, 3)).toEqual(near([0, 1 - 0.025 ** (1 / 3)], 9));
  expect(interval(5, 10)).toEqual(near([0.1871, 0.8129]));
  expect(interval(500, 1000)).toEqual(near([0.4685, 0.5315], 3));
  expect(estimateShift([1, 2, 3, 4, 5]).acrossTasks).toEqual(near([1.0368, 4.9632]));
  expect(estimateShift([7])).toEqual({ value: 7, tasks: 1 });
  expect(estimateShift([0.3, 0.1 + 0.2]).acrossTasks).toBeUndefined();
});

test('every interval has a width and holds its estimate', () => {
  const tally = fc
    .integer({ min: 1, max: 12 })
    .chain((runs) => fc.record({ runs: fc.constant(runs), passed: fc.nat(runs) }));
  const holds = (pairs) => {
    const tallies = pairs.map(([first]) => first);
    const k = Math.min(...tallies.map(({ runs }) => runs));
    const estimates = [estimateGain(pairs), estimatePass(passAny, tallies, k), estimatePass(passAll, tallies, k)];
    for (const { value, interval, acrossTasks } of estimates)
      for (const [low, high] of [interval, acrossTasks])
        expect(low <= value && value <= high && high - low > 0.01).toBe(true);
  };
  fc.assert(fc.property(fc.array(fc.tuple(tally, tally), { minLength: 1 }), holds), { seed: 2, numRuns: 300 });
});

test('a gain is clear from ten runs of one task but not from three, and one task says nothing of others', () => {
  const sweep = (runs) =>
    estimateGain([
      [
        { runs, passed: runs },
        { runs, passed: 0 },
      ],
    ]);
  expect(sweep(3).interval[0]).toBeLessThan(0);
  expect(sweep(10).interval[0]).toBeGreaterThan(0.4);
  expect(sweep(10).acrossTasks[0]).toBeLessThan(0);
});

/** Kinds of task, equally likely, each as its chance of passing with the treatment and without. */
const POPULATIONS = {
  even: [[0.5, 0.5]],
  easy: [[0.97, 0.8]],
  opposed: [[0.85, 0.15]],
  mixed: [
    [0.3, 0.1],
    [0.6, 0.5],
    [0.9, 0.6],
    [1, 0.95],
  ],
  'all or nothing': [
    [1, 1],
    [0, 0],
    [1, 0],
    [1, 1],
    [0.02, 0.98],
  ],
};
const DESIGNS = [
  [1, 3],
  [1, 10],
  [3, 1],
  [3, 3],
  [5, 2],
  [16, 1],
  [16, 5],
];
const TRIALS = 600;

test.each(Object.entries(POPULATIONS))('95%% intervals cover the truth among %s tasks', (_name, kinds) => {
  // Mulberry32.
  let state = 1;
  const random = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  for (const [tasks, most] of DESIGNS) {
    const k = Math.min(2, most);
    const covered = {};
    // One run in five beyond the first k is lost, as to an infrastructure error.
    const play = (chance) => {
      const runs = Array.from({ length: most }).filter((_, at) => at < k || random() > 0.2);
      return { runs: runs.length, passed: runs.filter(() => random() < chance).length };
    };
    for (let trial = 0; trial < TRIALS; trial++) {
      const drawn = Array.from({ length: tasks }, () => kinds[Math.floor(random() * kinds.length)]);
      const pairs = drawn.map((chances) => chances.map(play));
      const tallies = pairs.map(([first]) => first);
      for (const [what, estimate, truth] of [
        ['pass@1', estimatePass(passAny, tallies, 1), ([p]) => p],
        ['pass@k', estimatePass(passAny, tallies, k), ([p]) => 1 - (1 - p) ** k],
        ['pass^k', estimatePass(passAll, tallies, k), ([p]) => p ** k],
        ['gain', estimateGain(pairs), ([p, q]) => p - q],
      ]) {
        for (const [scope, among] of Object.entries({ interval: drawn, acrossTasks: kinds })) {
          const [[low, high], target] = [estimate[scope], mean(among.map(truth))];
          covered[`${what} ${scope}`] = (covered[`${what} ${scope}`] ?? 0) + Number(low <= target && target <= high);
        }
      }
    }
    // Two standard errors of the simulation below 95%.
    for (const [what, count] of Object.entries(covered))
      expect(count / TRIALS, `${what}, ${tasks} tasks of ${most} runs`).toBeGreaterThan(0.932);
  }
});
