// Prints Comet's latency and reading cost as Markdown, and exits with 1 when a target is missed.
// Flags: --rounds <n>, --fixture <part of a name>, --row <part of a name>, --targets-only, --part latency|scale|growth|reuse|tasks|text|eval|dashboard,
// --beside <row>=<command line> with --beside-cwd <folder>, --beside-stdin <file> and --beside-exit <code>.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { BESIDE_FLAGS, withOthers } from './beside.mjs';
import { CLASSIC_SERIES } from './classic.mjs';
import { MOST_WALKS } from './count-walks.mjs';
import { evaluation } from './evaluation.mjs';
import { FIXTURES, populate } from './fixtures.mjs';
import { FLOW_SERIES } from './flow.mjs';
import { DIRECTIONS, growth } from './growth.mjs';
import { IN_PROCESS_MS, inProcess } from './in-process.mjs';
import { measure, median } from './measure.mjs';
import { installIn, projectAt } from './project.mjs';
import { PATHS, reading } from './reading.mjs';
import { SERIES } from './rows.mjs';
import { CROWDED_STATUS, crowdedStatus, gates, PER_SNAPSHOT, reuse } from './scale.mjs';
import { SCHEDULING, scheduling } from './tasks.mjs';

const EVAL_RUN_MS = 100;
const LANGUAGES = ['en', 'zh-CN'];

const { values: flags } = parseArgs({
  options: {
    rounds: { type: 'string', default: '60' },
    fixture: { type: 'string', default: '' },
    row: { type: 'string', default: '' },
    part: { type: 'string' },
    'targets-only': { type: 'boolean' },
    ...BESIDE_FLAGS,
  },
});
const PARTS = ['latency', 'scale', 'growth', 'reuse', 'tasks', 'text', 'eval', 'dashboard'];
const having =
  (part) =>
  ({ name }) =>
    name.toLowerCase().includes(part.toLowerCase());

function misused(problem) {
  console.error(problem);
  process.exit(64);
}

const isComparing = flags.beside.length > 0;
const part = isComparing ? 'latency' : flags.part;
const rounds = Number(flags.rounds);
const choices = part === 'growth' ? DIRECTIONS : FIXTURES;
const fixtures = choices.filter(having(flags.fixture));
const ours = [...SERIES, ...CLASSIC_SERIES, ...FLOW_SERIES]
  .filter(({ rows }) => !flags['targets-only'] || rows.some(({ target }) => target))
  .filter(({ rows }) => rows.some(having(flags.row)));
const series = isComparing ? withOthers(ours, flags, misused) : ours;
if (part && !PARTS.includes(part)) misused(`--part takes one of: ${PARTS.join(', ')}.`);
if (!series.length) misused(`No row has "${flags.row}" in its name.`);
if (!(rounds >= 1) || !fixtures.length)
  misused(`--rounds takes 1 or more; --fixture takes one of: ${choices.map(({ name }) => name).join('; ')}`);

let misses = 0;
function judged(text, value, limit = Infinity) {
  if (value <= limit) return text;
  misses++;
  return `**${text} MISS**`;
}

function printTable(header, rows) {
  const lines = [header, header.map((_, index) => (index ? '--:' : '---')), ...rows];
  console.log(`${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}

function latency(box, env, bare) {
  const columns = fixtures.map((fixture, index) => {
    console.error(`Measuring ${fixture.name} (${index + 1} of ${fixtures.length})`);
    const p = projectAt(path.join(box, `project-${index}`), env);
    populate(p, fixture);
    return series.flatMap((each) => measure(p, fixture, each, { rounds, bare }));
  });
  const bareMs = median(columns.flat().map((cell) => cell.bareMs)).toFixed(1);
  const machine = `${os.cpus()[0]?.model}, ${os.availableParallelism()} cores, ${os.type()}, Node ${process.version}`;
  console.log(`${machine}. Bare Node start: ${bareMs} ms. Rounds: ${rounds}.\n`);
  printTable(
    ['Call', 'Target', ...fixtures.map(({ name }) => name)],
    columns[0].map(({ row: { name, target } }, index) => [
      name,
      target ? `${target}x` : '',
      ...columns.map(({ [index]: { ratio, ms } }) =>
        judged(`${ratio.toFixed(2)}x (${ms.toFixed(0)} ms)`, ratio, target),
      ),
    ]),
  );
}

async function decisions(box, env) {
  const columns = [];
  for (const [index, fixture] of fixtures.entries()) {
    columns.push(await inProcess(projectAt(path.join(box, `project-${index}`), env), fixture));
  }
  printTable(
    ['Decision', 'Target', ...fixtures.map(({ name }) => name)],
    columns[0].map(({ name }, index) => [
      name,
      `${IN_PROCESS_MS} ms`,
      ...columns.map(({ [index]: { ms } }) => judged(`${ms.toFixed(2)} ms`, ms, IN_PROCESS_MS)),
    ]),
  );
}

function scale(box, env, bare) {
  console.error('Measuring 100,000 files');
  const [small, large, crowded] = ['small', 'large', 'crowded'].map((name) => projectAt(path.join(box, name), env));
  printTable(
    ['With 100,000 files', 'Snapshots', 'Time', '`git status`', 'Per snapshot', 'Whole command, per snapshot'],
    [
      ['Target', MOST_WALKS, '', '', `${PER_SNAPSHOT}x`, ''],
      ...gates(small, large, { files: 100_000, rounds: Math.ceil(rounds / 6) }).map((row) => [
        row.name,
        judged(row.snapshots, row.snapshots, MOST_WALKS),
        `${row.ms.toFixed(0)} ms`,
        `${row.gitMs.toFixed(0)} ms`,
        judged(`${row.ratio.toFixed(2)}x`, row.ratio, PER_SNAPSHOT),
        `${row.whole.toFixed(2)}x`,
      ]),
    ],
  );
  const { ratio, ms } = crowdedStatus(crowded, { rounds, bare });
  printTable(
    ['With 1,000 archived and 20 active changes', 'Target', 'To a bare Node start'],
    [['`status`', `${CROWDED_STATUS}x`, judged(`${ratio.toFixed(2)}x (${ms.toFixed(0)} ms)`, ratio, CROWDED_STATUS)]],
  );
}

async function growing(box, env) {
  const directions = part === 'growth' ? fixtures : DIRECTIONS;
  const columns = await growth((name) => projectAt(path.join(box, name), env), directions);
  const shown = ({ from, to, ratio }) => `${ratio.toFixed(1)}x (${from.toFixed(0)} → ${to.toFixed(0)} ms)`;
  const names = new Set(columns.toSorted((a, b) => b.size - a.size).flatMap((cells) => [...cells.keys()]));
  printTable(
    ['At ten times the size', ...directions.map(({ name }) => name)],
    [...names].map((name) => [
      name,
      ...columns
        .map((cells) => cells.get(name))
        .map((cell) => (cell ? judged(shown(cell), cell.ratio, cell.target) : '')),
    ]),
  );
  printTable(
    ['Growth', 'Target', 'Calls', 'Worst', 'Which is'],
    columns.flatMap((cells, index) =>
      [...new Set([...cells.values()].map(({ target }) => target))].map((target) => {
        const held = [...cells].filter(([, cell]) => cell.target === target).sort(([, a], [, b]) => b.ratio - a.ratio);
        return [directions[index].name, `${target}x`, held.length, shown(held[0][1]), held[0][0]];
      }),
    ),
  );
}

function reusing(box, env, bare) {
  printTable(
    ['In a ten-package workspace', 'Target', 'To a bare Node start, less one snapshot'],
    reuse(projectAt(path.join(box, 'workspace'), env), { rounds, bare }).map(
      ({ row: { name, target }, ms, beyond }) => [
        name,
        target ? `${target}x` : '',
        judged(`${beyond.toFixed(2)}x (${ms.toFixed(0)} ms in all)`, beyond, target),
      ],
    ),
  );
}

function tasks(box, env, bare) {
  const projects = ['few tasks', 'many tasks'].map((name) => projectAt(path.join(box, name), env));
  const { small, large, added, floor } = scheduling(projects, { rounds: Math.ceil(rounds / 4), bare });
  printTable(
    ["Handing out four tasks, less git's own time", 'Target', 'To a bare Node start'],
    [
      ['The whole `next`, in a graph of 4', '', `${small.toFixed(2)}x`],
      ['The whole `next`, in a graph of 1,000', `${SCHEDULING}x`, judged(`${large.toFixed(2)}x`, large, SCHEDULING)],
      ['The difference', '', `${added.toFixed(2)}x`],
      ['A Node script that only starts git four times', '', `${floor.toFixed(2)}x`],
    ],
  );
}

function text(box, env, way) {
  const read = LANGUAGES.map((language) =>
    reading(projectAt(path.join(box, `${way.name} ${language}`), env), language, way),
  );
  const row = (name, pick, limit) => [
    name,
    limit?.toLocaleString('en') ?? '',
    ...read.map(pick).map((value) => judged(value.toLocaleString('en'), value, limit)),
  ];
  printTable(
    [way.name, 'Target', ...LANGUAGES],
    [
      row('Commands', ({ commands }) => commands, way.maxCommands),
      ...Object.keys(read[0].builder).map((part) => row(`${part}, bytes`, ({ builder }) => builder[part])),
      row(
        'All that the building agent reads',
        ({ builder }) => Object.values(builder).reduce((a, b) => a + b),
        way.maxBytes,
      ),
      row("The Verifier's definition and instructions", ({ verifier }) => verifier),
    ],
  );
}

function evaluating(box, env) {
  console.error('Measuring evaluation');
  printTable(
    ["`comet eval`'s own time for a run, on 20 files", 'Target', 'Median', 'Worst'],
    evaluation(projectAt(path.join(box, 'eval'), env), Math.ceil(rounds / 12)).map(({ name, median, worst }) => [
      name,
      `${EVAL_RUN_MS} ms`,
      judged(`${median.toFixed(0)} ms`, median, EVAL_RUN_MS),
      `${worst.toFixed(0)} ms`,
    ]),
  );
}

async function browsing(box, env) {
  console.error('Measuring the dashboard');
  // Only this part needs Playwright, which is slow to load.
  const { dashboard } = await import('./dashboard.mjs');
  const rows = await dashboard(projectAt(path.join(box, 'dashboard'), env), Math.ceil(rounds / 6));
  printTable(
    ['Dashboard, with 1,000 archived changes and one of 450 items', 'Target', 'Median', 'Worst'],
    rows.map(({ name, unit, target, median, worst }) => [
      name,
      target ? `${target.toLocaleString('en')} ${unit}` : '',
      judged(`${median.toFixed(0)} ${unit}`, median, target),
      `${worst.toFixed(0)} ${unit}`,
    ]),
  );
}

const box = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'comet-bench-')));
try {
  const env = installIn(box);
  const bare = { argv: [process.execPath, path.join(box, 'empty.cjs')] };
  fs.writeFileSync(bare.argv[1], '');
  // These two have projects of their own, which take long to make.
  const wants = (each) => (part ? part === each : !(flags.fixture && ['scale', 'growth'].includes(each)));
  if (wants('latency')) {
    latency(box, env, bare);
    if (!isComparing) await decisions(box, env);
  }
  if (wants('scale')) scale(box, env, bare);
  if (wants('growth')) await growing(box, env);
  if (wants('reuse')) reusing(box, env, bare);
  if (wants('tasks')) tasks(box, env, bare);
  if (wants('text')) for (const way of PATHS) text(box, env, way);
  if (wants('eval')) evaluating(box, env);
  if (wants('dashboard')) await browsing(box, env);
} finally {
  fs.rmSync(box, { recursive: true, force: true });
}
console.log(misses ? `Targets missed: ${misses}.` : 'Every target holds.');
process.exitCode = misses ? 1 : 0;
