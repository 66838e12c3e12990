import fs from 'node:fs';
import { expect, test } from 'vitest';
import { KIT } from '../bundles/kit.ts';
import { flowProject } from '../flow/support.ts';
import { FOLDER, started } from '../protocol/support.ts';
import { killedAt, locks, wholeRun } from '../store/kills.ts';
import { classicProject } from '../support/classic.ts';
import { project } from '../support/project.ts';
import { canMount, onSmallDisk } from './small-disk.ts';

/** How many of a command's writes meet each fault. The kill sweeps stop at every one. */
const POINTS = Number(process.env.COMET_POINTS ?? 2);
const HAND_OFF = ['next', '--summary', 'Greets by name.'];
const ARCHIVE = ['next', '--choose', 'confirm'];
/** More than a page of the disk, so that a write can be cut short. */
const LONG = { 'CLAUDE.md': 'Keep this line.\n'.repeat(2000) };

function after(p, ...args) {
  p.ok(...args);
  return p;
}

const COMMANDS = {
  init: () => [project({ init: false, files: LONG }), ['init', '--yes', '--platform', 'claude,codex']],
  update() {
    const p = after(project({ init: false, files: LONG }), 'init', '--yes', '--platform', 'claude');
    p.remove('.claude');
    return [p, ['update']];
  },
  uninstall: () => [
    after(project({ init: false, files: LONG }), 'init', '--yes', '--platform', 'claude'),
    ['uninstall'],
  ],
  'bundle install'() {
    const p = project({ files: KIT });
    const { archive } = p.ok('bundle', 'kit', '--out', `${p.box}/kit.tgz`);
    const [option] = p.ok('bundle', 'install', archive, '--platform', 'claude').continuation.options;
    return [p, option.commandArgs.slice(1)];
  },
  'new without git': () => [project({ git: false }), ['new', 'greeting']],
  "Native's handoff": () => [project().built(), HAND_OFF],
  "Classic's handoff": () => [classicProject().fixing().done(), HAND_OFF],
  "Flow's archive": () => [flowProject().verified(), ARCHIVE],
  "a protocol's last node"() {
    const nodes = [
      { id: 'notes', artifacts: ['NOTES.md'], checks: [{ id: 'loud', run: 'node -p "process.title.repeat(9000)"' }] },
    ];
    return [started({ nodes }).write({ [`${FOLDER}/NOTES.md`]: 'Some notes.' }), HAND_OFF];
  },
};

/** Evenly spaced, and another choice for each `turn` of four. */
const some = (all, turn) => [
  ...new Set(
    Array.from({ length: POINTS }, (_, at) => all[Math.floor(((at + (turn + 0.5) / 4) * all.length) / POINTS)]),
  ),
];

/** A fault may miss the command, or meet only a write that it can do without. */
function expectExplained({ status, stdout, stderr }, code, where) {
  const { exitCode, error } = JSON.parse(stdout);
  expect({ status, stderr, error: error?.code }, `${where}: ${error?.message}`).toEqual(
    exitCode ? { status: 70, stderr: '', error: code } : { status: 0, stderr: '', error: undefined },
  );
}

test.for(Object.keys(COMMANDS))(
  '%s explains a failing system, and loses nothing',
  { timeout: 3_600_000 },
  async (name) => {
    const [p, args] = COMMANDS[name]();
    const { points, reset, recovers, hasEnded } = wholeRun(p, args);
    const json = [...args, '--json'];
    const trial = async (where, run) => {
      reset();
      run(where);
      recovers(where);
      await new Promise(setImmediate);
    };

    reset();
    expect(p.text(...args, { env: killedAt(p, { held: 'EPERM' }) }).status).toBe(0);
    hasEnded('with each rename failing once');

    for (const { write, count } of some(points, 0))
      await trial(`full from ${count}: ${write}`, (where) => {
        expectExplained(p.text(...json, { env: killedAt(p, { count, code: 'ENOSPC' }) }), 'disk-full', where);
        expect(locks(p), where).toEqual([]);
      });
    for (const [at, { write, count }] of some(points, 2).entries())
      await trial(`interrupted at ${count}: ${write}`, (where) => {
        const signal = at % 2 ? 'SIGINT' : 'SIGTERM';
        const ran = p.text(...args, { env: killedAt(p, { count, signal }) });
        expect([ran.signal ?? ran.status, ran.stderr, locks(p)], where).toEqual([
          expect.toBeOneOf([signal, 0]),
          '',
          [],
        ]);
      });
    if (canMount) {
      await trial('read-only', (where) => expectExplained(onSmallDisk(p, 'read-only', json), 'access-denied', where));
      const sizes = Array.from({ length: 30 }, (_, pages) => 4 * pages);
      for (const free of some(sizes, 1))
        await trial(`${free} KB free`, (where) => expectExplained(onSmallDisk(p, free, json), 'disk-full', where));
    }
    await trial('without git', (where) => {
      fs.renameSync(`${p.env.PATH}/git`, `${p.box}/git`);
      expectExplained(p.text(...json), 'git-missing', where);
      fs.renameSync(`${p.box}/git`, `${p.env.PATH}/git`);
    });
  },
);

test.runIf(canMount)('the guard still refuses on a full or read-only disk', () => {
  const p = project().shaped();
  const tool_input = { file_path: p.file('src/greet.js'), content: '' };
  const input = JSON.stringify({ session_id: 'one', cwd: p.root, tool_name: 'Write', tool_input });
  for (const free of [0, 'read-only'])
    expect(onSmallDisk(p, free, ['hook', 'claude'], input).stdout, `${free}`).toContain('"deny"');
});
