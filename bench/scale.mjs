// What grows with the size of a repository, as ratios to `git status`, and `status` among many changes.
import fs from 'node:fs';
import { dump, load } from 'js-yaml';
import { tracingTo, walksIn } from './count-walks.mjs';
import { build, CHANGE, populate, reach, reset, SOURCE, shape } from './fixtures.mjs';
import { measure, median } from './measure.mjs';

export const PER_SNAPSHOT = 2;
export const CROWDED_STATUS = 3;
const REUSE = 3;

const GIT_STATUS = { argv: ['git', 'status'], env: { GIT_OPTIONAL_LOCKS: '0' } };
const STEPS = [
  { name: '`new`', args: ['new', CHANGE], after: (p) => shape(p, {}) },
  { name: '`next`, which asks', args: ['next'] },
  { name: '`next --choose confirm`', args: ['next', '--choose', 'confirm'], after: build },
  { name: '`next --summary`, to archive', args: ['next', '--summary', 'Splits a bill.'] },
];

const TIDY = `const fs = require('node:fs');
fs.writeFileSync('${SOURCE}', fs.readFileSync('${SOURCE}', 'utf8').trimEnd() + '\\n');
`;
const HARDER = [
  { name: 'The same with a `final` check', checks: [{ id: 'last', run: 'node test.cjs --all', final: true }] },
  {
    name: 'The same with a `final` check and one that rewrites source',
    checks: [
      { id: 'tidy', run: 'node .git/tidy.cjs' },
      { id: 'last', run: 'node test.cjs --all', final: true },
    ],
  },
].map(({ name, checks }) => ({
  ...STEPS.at(-1),
  name,
  before(p) {
    reset(p);
    const config = load(p.read('.comet/config.yaml'));
    p.write({
      '.comet/config.yaml': dump({ ...config, checks: [...config.checks, ...checks] }),
      '.git/tidy.cjs': TIDY,
    });
    reach(p, {}, 'built');
    p.write({ [SOURCE]: `${p.read(SOURCE)}\n\n` });
  },
}));

/** Each command of a change: its snapshots, and what it takes beyond the same command in a small project. */
export function gates(small, large, { files, rounds }) {
  populate(small, {});
  populate(large, { files });
  const steps = [...STEPS, ...HARDER];
  const samples = steps.map(() => ({ snapshots: 0, ms: [], gitMs: [], ratios: [], whole: [] }));
  // Round 0 warms the caches and counts the snapshots.
  for (let round = 0; round <= rounds; round++) {
    for (const p of [small, large]) reset(p);
    for (const [index, { args, before: prepare, after }] of steps.entries()) {
      for (const p of [small, large]) prepare?.(p);
      const sample = samples[index];
      const trace = large.file(`.git/trace-${index}`);
      const call = { argv: ['comet', ...args], env: round ? {} : tracingTo(trace) };
      const [fixed, before, { ms }, later] = [
        small.run({ argv: call.argv }),
        large.run(GIT_STATUS),
        large.run(call),
        large.run(GIT_STATUS),
      ];
      for (const p of [small, large]) after?.(p);
      const gitMs = (before.ms + later.ms) / 2;
      if (!round) sample.snapshots = walksIn(trace).walks;
      else {
        sample.ms.push(ms);
        sample.gitMs.push(gitMs);
        sample.ratios.push((ms - fixed.ms) / gitMs / sample.snapshots);
        sample.whole.push(ms / gitMs / sample.snapshots);
      }
    }
  }
  return samples.map(({ snapshots, ms, gitMs, ratios, whole }, index) => ({
    name: steps[index].name,
    snapshots,
    ms: median(ms),
    gitMs: median(gitMs),
    ratio: median(ratios),
    whole: median(whole),
  }));
}

/** `status` with 1,000 archived changes and 20 active ones, all on one capability. */
export function crowdedStatus(p, { rounds, bare }) {
  populate(p, { archived: 1000 });
  const start = () => {
    for (let n = 1; n < 20; n++) {
      const { specsDir } = JSON.parse(p.comet('new', `other-${n}`, '--json')).artifacts;
      p.write({ [`${specsDir}/bills/spec.md`]: `# Bills\n\nRule ${n}.\n` });
    }
    reach(p, {}, 'confirmed');
  };
  const row = { call: () => ({ argv: ['comet', 'status'] }), prints: /other-19/ };
  return measure(p, {}, { start, rows: [row] }, { rounds, bare })[0];
}

/** From the start of a command's first git process to the start of its last, which is a little less than its snapshot. */
function snapshotMs(p, argv) {
  const trace = p.file('.git/trace');
  fs.rmSync(trace, { force: true });
  p.run({ argv, env: { GIT_TRACE: trace } });
  const times = fs.readFileSync(trace, 'utf8').match(/^\d\d:\d\d:[\d.]+/gm);
  const ms = (time) => time.split(':').reduce((sum, part) => sum * 60 + Number(part), 0) * 1000;
  return ms(times.at(-1)) - ms(times[0]);
}

/** A ten-package workspace whose checks have all passed. */
export function reuse(p, { rounds, bare }) {
  const packages = Array.from({ length: 10 }, (_, n) => `packages/p${n}`);
  const sources = (text) => Object.fromEntries(packages.map((folder) => [`${folder}/index.js`, text]));
  p.write(sources('1;\n'));
  populate(p, {});
  const checks = packages.map((cwd, n) => ({
    id: `test:p${n}`,
    run: 'echo >> ../../.git/runs',
    cwd,
    inputs: [cwd, 'packages/p0', 'src'],
  }));
  const config = { ...load(p.read('.comet/config.yaml')), checks, verifier: { runner: 'subagent' } };
  p.write({ '.comet/config.yaml': dump(config) });
  p.git('commit', '-qam', 'Check each package');
  const handOff = { argv: ['comet', 'next', '--summary', 'Done.'] };
  const start = () => {
    reach(p, {}, 'built');
    p.write(sources('2;\n'));
    p.run(handOff);
  };
  const rows = [
    {
      name: '`next` that reuses every check',
      target: REUSE,
      call: () => ({ argv: ['comet', 'next'] }),
      prints: /comet-verifier/,
    },
    {
      name: "The same with a new handoff, and the Verifier's packet built",
      // A write that the hook sees returns the change to build, though here no file changes.
      before: () => p.run(p.hookOnWrite('src/split.cjs')),
      call: () => handOff,
      prints: /comet-verifier/,
    },
  ];
  const cells = measure(p, {}, { start, rows }, { rounds, bare });
  const snapshot = median(Array.from({ length: Math.ceil(rounds / 4) }, () => snapshotMs(p, ['comet', 'next'])));
  if (p.read('.git/runs').length !== packages.length) throw new Error('A check was run again.');
  return cells.map((cell) => ({ ...cell, beyond: cell.ratio - snapshot / cell.bareMs }));
}
