// Each command's cost at the usual size and at ten times that, in each direction that a project grows in.
import { once } from 'node:events';
import { populate, reset } from './fixtures.mjs';
import { startServer } from './project.mjs';
import { WALKS } from './walks.mjs';

/** No cost may grow faster than its input. */
const FACTOR = 10;
/** What has no need of the tree or the archive may not grow with them at all. The rest of this is room for noise. */
const UNMOVED = 1.5;
/** A call that can be repeated is timed by the least of this many runs. One that needs the tree is repeated only if quick. */
const REPEATS = { times: 2, underMs: 100 };

export const DIRECTIONS = [
  { name: '1,000 → 10,000 archived', key: 'archived', usual: 1000, isBeside: true },
  { name: '10,000 → 100,000 files', key: 'files', usual: 10_000, isBeside: true },
  { name: '450 → 4,500 changed files', key: 'changed', usual: 450 },
  { name: '450 → 4,500 items', key: 'items', usual: 450 },
  { name: '0.5 → 5 MB documents', key: 'bytes', usual: 500_000 },
];

function stopwatch(p, record) {
  const timer = (times, isAloof) => (name, prints, call) => {
    let [least, output] = [Infinity, ''];
    for (let n = 0; n < times && (!n || isAloof || least < REPEATS.underMs); n++) {
      const { ms, stdout, stderr } = p.run(call);
      [least, output] = [Math.min(least, ms), stdout + stderr];
      if (!prints.test(output)) throw new Error(`${name} printed: ${output.slice(0, 2000)}`);
    }
    record(name, { ms: least, isAloof });
    return output;
  };
  return { step: timer(1), look: timer(REPEATS.times), glance: timer(REPEATS.times, true), served: served(p, record) };
}

/** The first answer of each view, from a new server. */
const served = (p, record) => async (change) => {
  const { child, url } = await startServer(p);
  try {
    for (const view of ['board', 'archive', 'change', 'evidence']) {
      const started = performance.now();
      const response = await fetch(new URL(`/api/${view}?id=${change}`, url));
      const text = await response.text();
      if (!response.ok) throw new Error(`The ${view} view answered: ${text}`);
      record(`the dashboard's ${view} view`, { ms: performance.now() - started });
    }
  } finally {
    child.kill('SIGINT');
    await once(child, 'close');
  }
};

/** Each row's cost by its name, in a project that has been populated. */
async function walkAll(p, size, walks) {
  const costs = new Map();
  const start = p.git('rev-parse', 'HEAD').stdout.trim();
  for (const { name, walk, end } of walks) {
    await walk(
      p,
      stopwatch(p, (row, cost) => costs.set(`${name}: ${row}`, cost)),
      size,
    );
    p.git('reset', '-q', '--hard', start);
    end?.(p);
    reset(p);
  }
  return costs;
}

const walksFor = (...keys) => WALKS.filter(({ sizes }) => keys.some((key) => sizes.includes(key)));

/** For each direction, a map from a row's name to its two costs and their ratio. `projectNamed` makes a folder. */
export async function growth(projectNamed, directions) {
  const costsAt = async (size, chosen) => {
    const p = projectNamed(`growth ${Object.entries(size).flat().join(' ')}`);
    populate(p, size);
    // Otherwise the first calls are timed while the system writes the new project to disk.
    p.run({ argv: ['sync'] });
    const costs = await walkAll(p, size, chosen);
    p.remove('.');
    return costs;
  };
  // Each command's first run writes its code cache.
  await costsAt({ items: 10 }, walksFor(...directions.map(({ key }) => key)));
  const columns = [];
  for (const { name, key, usual, isBeside } of directions) {
    console.error(`Measuring ${name}`);
    const chosen = walksFor(key);
    const [before, after] = [await costsAt({ [key]: usual }, chosen), await costsAt({ [key]: usual * FACTOR }, chosen)];
    const cells = [...after].map(([row, { ms, isAloof }]) => {
      const from = before.get(row).ms;
      return [row, { from, to: ms, ratio: ms / from, target: isAloof && isBeside ? UNMOVED : FACTOR }];
    });
    columns.push(new Map(cells));
  }
  return columns;
}
