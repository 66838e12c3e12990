import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { runProgram } from '../../src/store/run-program.ts';
import { GOOD_SOURCE, project } from '../support/project.ts';
import { eventually, HELD_CHECK, heldCheck, isAlive } from './held.ts';
import { locks } from './kills.ts';

/** A child, a grandchild in a session of its own, and one such whose parent has lost its own parent. */
function family(p) {
  const held = heldCheck(p, 'family');
  p.write({
    'leave.cjs': `require('node:child_process').spawn('node', ${JSON.stringify([HELD_CHECK, held.file])}, { detached: true });`,
  });
  return { ...held, run: `(node leave.cjs &); node leave.cjs & ${held.check.run}` };
}

test('a timeout kills the whole tree, grandchildren in their own sessions too', async ({ onTestFinished }) => {
  const p = project({ init: false, git: false });
  const { run, started, pids } = family(p);
  // The clock is the test's, so that the limit passes only once all have started.
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const ran = runProgram([run], { cwd: p.root, env: p.env, shell: true, timeoutMs: 3_600_000 });
  await started(3);
  vi.advanceTimersByTime(3_600_000);
  vi.useRealTimers();
  expect(await ran).toMatchObject({ timedOut: true, code: null });
  await eventually(() => pids().filter(isAlive)).toEqual([]);
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])("%s ends a check's processes and leaves nothing behind", async (signal) => {
  const p = project();
  const { run, started, pids } = family(p);
  p.configure({ checks: [{ id: 'family', run }] }).built();
  const temporary = p.at('temporary');
  fs.mkdirSync(temporary.root);
  const { child, done } = p.start('next', '--summary', 'Greets by name.', { env: { TMPDIR: temporary.root } });
  await started(3);
  child.kill(signal);
  await done;
  expect(child.signalCode).toBe(signal);
  await eventually(() => pids().filter(isAlive)).toEqual([]);
  expect([locks(p), fs.readdirSync(temporary.root), p.state().checks]).toEqual([[], [], []]);
});

test("a check's processes end even when Comet is killed outright", async () => {
  const p = project();
  const { run, started, pids } = family(p);
  p.configure({ checks: [{ id: 'family', run }] }).built();
  const { child } = p.start('next', '--summary', 'Greets by name.');
  await started(3);
  child.kill('SIGKILL');
  await eventually(() => pids().filter(isAlive)).toEqual([]);
});

test('programs that run side by side share one listener for each signal', async () => {
  const listeners = () => ['SIGINT', 'SIGTERM', 'SIGHUP', 'exit'].map((event) => process.listenerCount(event));
  const before = listeners();
  const codes = Array.from({ length: 15 }, (_, code) => code);
  const runs = codes.map((code) => runProgram([`exit ${code}`], { cwd: '.', shell: true, timeoutMs: 60_000 }));
  expect(listeners()).toEqual(before.map((count) => count + 1));
  expect((await Promise.all(runs)).map(({ code }) => code)).toEqual(codes);
  expect(listeners()).toEqual(before);
});

test('input, both outputs and the exit code pass through whole', async () => {
  const input = '问候\n'.repeat(100_000);
  const script = "fs.writeSync(1, fs.readFileSync(0)); fs.writeSync(2, 'noted'); process.exit(3)";
  const ran = await runProgram([process.execPath, '-e', script], { cwd: '.', input });
  expect(ran).toEqual({ code: 3, timedOut: false, missing: false, stdout: input, stderr: 'noted' });
});

test('a program that is not installed is reported as missing', async () => {
  expect(await runProgram(['comet-no-such-program'], { cwd: '.' })).toMatchObject({ missing: true, code: null });
});

const FLOOD = 'for (const line = Buffer.alloc(2 ** 20, "again\\n"); ; ) fs.writeSync(1, line)';

test('a check or a Verifier that floods its output is stopped, and leaves little of it', () => {
  const p = project({ files: { 'flood.cjs': `const fs = require('node:fs'); ${FLOOD}` } });
  p.configure({
    checks: [{ id: 'loud', run: 'node test/greet.test.js || node flood.cjs' }],
    verifier: { runner: 'command', command: ['node', 'flood.cjs'] },
  });
  const small = { env: { NODE_OPTIONS: '--max-old-space-size=64' } };
  const [flooded] = p.confirmed().write({ 'src/greet.js': '' }).handOff(small).findings;
  expect(flooded.code).toBe('check-flooded');
  const log = p.read(flooded.message.match(/its start: (\S+)\)/)[1]);
  expect(log.length).toBeLessThan(100_000);
  expect(p.write({ 'src/greet.js': GOOD_SOURCE }).handOff(small).codes).toContain('verifier-flooded');
});
