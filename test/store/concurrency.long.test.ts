import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { acquire } from '../../src/store/lock.ts';
import { BRIEF, project, SPEC } from '../support/project.ts';
import { heldCheck } from './held.ts';
import { ageLocks, locks } from './kills.ts';

const HANDOFF = ['next', 'greeting', '--summary', 'Greets by name.'];
const twenty = (p, argsOf) => Promise.all(Array.from({ length: 20 }, (_, index) => p.start(...argsOf(index)).done));
const exitCodes = (results) => results.map(({ exitCode }) => exitCode).sort();
const ONE_WINS = [0, ...Array(19).fill(73)];
const logged = (p, name) =>
  p
    .read('.comet/runtime/events.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ event }) => !name || event === name);

function held(p, ...ids) {
  const checks = ids.map((id) => heldCheck(p, id));
  p.configure({ checks: checks.map(({ check }) => check) }).built();
  return checks;
}

test('20 new changes at once all exist, in a folder without git too', async () => {
  const p = project({ git: false });
  expect(exitCodes(await twenty(p, (index) => ['new', `change-${index}`]))).toEqual(Array(20).fill(0));
  expect(p.ok('status').workflows.native.changes.map(({ status }) => status)).toEqual(Array(20).fill('active'));
  expect(logged(p, 'created')).toHaveLength(20);
});

test('of 20 new changes of one name, one is made', async () => {
  const p = project();
  expect(exitCodes(await twenty(p, () => ['new', 'greeting']))).toEqual(ONE_WINS);
  expect(logged(p, 'created')).toHaveLength(1);
});

test('of 20 confirmations of one version, one is taken', async () => {
  const p = project().shaped();
  const version = String(p.ok('next').change.stateVersion);
  const results = await twenty(p, () => ['next', '--choose', 'confirm', '--expected-state-version', version]);
  expect(exitCodes(results)).toEqual(ONE_WINS);
  expect(p.state()).toMatchObject({ phase: 'build', approvals: [{ choice: 'confirm' }] });
});

test('pauses, resumptions and reads at once make one unbroken history', async () => {
  const p = project().confirmed();
  const results = await twenty(p, (index) => [['pause', 'next', 'status'][index % 3], 'greeting']);
  expect(exitCodes(results)).toEqual(Array(20).fill(0));
  const { state_version, approvals } = p.state();
  const turns = logged(p).filter(({ event }) => event === 'paused' || event === 'resumed');
  expect(turns).toMatchObject(
    turns.map((_, index) => ({
      event: index % 2 ? 'resumed' : 'paused',
      version: state_version - turns.length + index + 1,
    })),
  );
  expect(approvals).toHaveLength(1 + logged(p, 'paused').length);
  expect(Math.max(...results.map(({ change }) => change.stateVersion))).toBe(state_version);
});

test('two changes confirmed at once leave one builder', async () => {
  const p = project().shaped();
  p.ok('new', 'other');
  p.write({ 'docs/comet/changes/other/brief.md': BRIEF, 'docs/comet/changes/other/specs/other/spec.md': SPEC });
  const names = ['greeting', 'other'];
  for (const name of names) p.ok('next', name);
  const results = await Promise.all(names.map((name) => p.start('next', name, '--choose', 'confirm').done));
  expect(exitCodes(results)).toEqual([0, 73]);
  expect(names.map((name) => p.ok('status', name).change.phase).sort()).toEqual(['build', 'shape']);
});

test("20 handoffs that start on a dead holder's locks run the check once and archive once", async () => {
  const p = project();
  const [check] = held(p, 'check');
  check.release();
  for (const lock of ['project', 'native-greeting']) fs.mkdirSync(p.file(`.comet/runtime/locks/${lock}.lock`));
  ageLocks(p);
  expect(exitCodes(await twenty(p, () => HANDOFF))).toEqual(Array(20).fill(0));
  for (const once of [check.pids(), p.packets(), p.archived(), logged(p, 'archived')]) expect(once).toHaveLength(1);
  expect(locks(p)).toEqual([]);
});

test('a waiter that saw a dead lock spares the one that a quicker waiter has taken since', async () => {
  const p = project({ init: false, git: false });
  const lock = '.comet/runtime/locks/project.lock';
  fs.mkdirSync(p.file(lock), { recursive: true });
  ageLocks(p);
  const dead = fs.statSync(p.file(lock));
  p.write({ [`${lock}/quicker`]: '' });
  const stat = vi.spyOn(fs, 'statSync').mockReturnValueOnce(dead);
  const waiting = acquire(p.root, 'project');
  expect(stat.mock.calls[0]).toEqual([p.file(lock)]);
  stat.mockRestore();
  expect(p.exists(`${lock}/quicker`)).toBe(true);
  p.remove(lock);
  (await waiting)();
  expect(locks(p)).toEqual([]);
});

test('a second next during a slow check answers running', async () => {
  const p = project();
  const [slow] = held(p, 'slow');
  const first = p.start(...HANDOFF);
  await slow.started(1);
  expect(p.ok('next').continuation.disposition).toBe('running');
  slow.release();
  expect((await first.done).change.status).toBe('done');
  expect(slow.pids()).toHaveLength(1);
});

test.each(['pause', 'cancel'])('a %s during a check stands, and nothing is archived', async (action) => {
  const p = project();
  const [slow] = held(p, 'slow');
  const first = p.start(...HANDOFF);
  await slow.started(1);
  const { change } = p.ok(action, 'greeting');
  slow.release();
  expect(await first.done).toMatchObject({ exitCode: 0, change });
  expect([p.archived(), p.packets()]).toEqual([[], []]);
});

test('an interrupted next keeps its receipts; twice interrupted, it blocks with a remedy that works', async () => {
  const p = project();
  const [quick, slow] = held(p, 'quick', 'slow');
  quick.release();
  for (const [index, signal] of ['SIGTERM', 'SIGKILL'].entries()) {
    const { child, done } = p.start(...HANDOFF);
    await slow.started(index + 1);
    child.kill(signal);
    expect(await done).toBeNull();
    ageLocks(p);
  }
  slow.release();
  const blocked = p.run('next');
  expect(blocked.codes).toEqual(['interrupted-twice']);
  expect(p.ok(...blocked.continuation.commandArgs.slice(1)).change.status).toBe('done');
  expect([quick.pids().length, slow.pids().length]).toEqual([1, 3]);
});
