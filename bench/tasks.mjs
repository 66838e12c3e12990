// Handing out the first tasks of a large graph, against the same for a graph of only those tasks.
import fs from 'node:fs';
import { CHANGE, populate, reach } from './fixtures.mjs';
import { median } from './measure.mjs';

export const SCHEDULING = 2;
const AT_ONCE = 4;

/** Each task after the first few depends on three earlier ones, and every tenth shares a folder with another. */
function children(count) {
  const lines = Array.from({ length: count }, (_, n) => {
    const after = n < AT_ONCE ? [] : [...new Set([n - AT_ONCE, n >> 1, (n * 7919) % n])].map((other) => `t${other}`);
    const folder = n % 10 === 9 ? n - 5 : n;
    return `  - {name: t${n}, summary: Build part ${n}, depends_on: [${after}], writes: [src/part${folder}, test/part${folder}]}\n`;
  });
  return `schema: comet.native.children.v2\nchildren:\n${lines.join('')}`;
}

/** How long git's own processes ran, by their own trace. */
function gitMs(trace) {
  const times = fs.readFileSync(trace, 'utf8').matchAll(/ d0 .*\| atexit +\|[^|]*\| *([\d.]+)/g);
  return [...times].reduce((sum, [, seconds]) => sum + seconds * 1000, 0);
}

/** What any Node program pays to start git once for each task's worktree. */
const STARTS_GIT = `for (let n = 0; n < ${AT_ONCE}; n++) require('node:child_process').spawnSync('git', ['rev-parse', 'HEAD']);`;

function lessGit(p, argv) {
  const trace = p.file('.git/trace2');
  fs.rmSync(trace, { force: true });
  const { ms, stdout } = p.run({ argv, env: { GIT_TRACE2_PERF: trace } });
  return { ms: ms - gitMs(trace), stdout };
}

export function scheduling(projects, { rounds, bare }) {
  const sizes = [AT_ONCE, 1000];
  for (const [index, p] of projects.entries()) {
    populate(p, {});
    p.write({
      '.comet/config.yaml': p
        .read('.comet/config.yaml')
        .replace(/max_verify_failures: \d+/, 'max_verify_failures: 1000'),
    });
    p.write({ '.git/starts-git.cjs': STARTS_GIT });
    reach(p, {}, 'shaped');
    p.write({ [`docs/comet/changes/${CHANGE}/children.yaml`]: children(sizes[index]) });
    p.comet('next');
    p.comet('next', '--choose', 'confirm');
  }
  const samples = { small: [], large: [], added: [], floor: [] };
  for (let round = 0; round <= rounds; round++) {
    const bareMs = median(projects.map((p) => p.run(bare).ms));
    const [small, large] = projects.map((p) => {
      for (let n = 0; n < AT_ONCE; n++) p.comet('return', CHANGE, `t${n}`, '--blocked', 'Again.');
      const { ms, stdout } = lessGit(p, ['comet', 'next']);
      if (stdout.match(/task\.md/g)?.length !== AT_ONCE) throw new Error(`next printed: ${stdout}`);
      return ms / bareMs;
    });
    const floor = lessGit(projects[0], ['node', '.git/starts-git.cjs']).ms / bareMs;
    if (round)
      for (const [key, value] of Object.entries({ small, large, added: large - small, floor }))
        samples[key].push(value);
  }
  return Object.fromEntries(Object.entries(samples).map(([key, values]) => [key, median(values)]));
}
