import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CHANGE, project, SPEC, STATE } from '../support/project.ts';
import { ageLocks, killedAt, locks, sweep } from './kills.ts';

// `npm run test:faults` kills every command at every write.

const ARCHIVE = ['archive', 'greeting', '--choose', 'confirm'];
const CANONICAL = 'docs/comet/specs/greeting/spec.md';
const JOURNAL = '.comet/runtime/journal.json';

function kill(p, before, ...args) {
  expect(p.text(...args, { env: killedAt(p, { before }) }).signal).toBe('SIGKILL');
}

test('an archive that is killed at any write to the journal or the documents happens whole or not at all', async () => {
  const only = (points) => points.filter(({ write }) => /journal|docs\//.test(write) && !write.startsWith('open'));
  await sweep(project().passed(), ARCHIVE, { only });
});

test('the next command waits out the lock of a killed one, even if the clock has been set back', () => {
  const p = project();
  kill(p, 'renameSync .*brief.md', 'new', 'greeting');
  const tomorrow = new Date(Date.now() + 86_400_000);
  fs.utimesSync(p.file('.comet/runtime/locks/project.lock'), tomorrow, tomorrow);
  expect(p.ok('status', 'greeting').change.phase).toBe('shape');
  expect(p.exists(`${CHANGE}/brief.md`)).toBe(true);
  expect(locks(p)).toEqual([]);
});

test('an edit to a file that the killed command had written stands', () => {
  const p = project();
  kill(p, 'rmSync .*journal.json$', 'new', 'greeting');
  ageLocks(p);
  p.write({ [`${CHANGE}/brief.md`]: 'Mine.\n' }).ok('status');
  expect(p.read(`${CHANGE}/brief.md`)).toBe('Mine.\n');
  expect(fs.readdirSync(p.file(CHANGE)).filter((name) => name.startsWith('brief'))).toEqual(['brief.md']);
});

test('an edit to a file that it had yet to write is kept beside it, byte for byte', () => {
  const p = project().passed();
  kill(p, 'renameSync .*spec.md', ...ARCHIVE);
  ageLocks(p);
  const mine = Buffer.from('caf\xe9\n', 'latin1');
  p.write({ [CANONICAL]: mine, [`${CANONICAL}.before-recovery`]: 'Older.\n' }).ok('status');
  expect(p.read(CANONICAL)).toBe(SPEC);
  expect(p.read(`${CANONICAL}.before-recovery`)).toBe('Older.\n');
  expect(fs.readFileSync(p.file(`${CANONICAL}.before-recovery-2`))).toEqual(mine);
});

test('a transaction that could not be finished is not begun', () => {
  const p = project().passed();
  p.write({ 'docs/comet/archive': 'A file in the way.\n' });
  expect(p.run(...ARCHIVE).exitCode).toBe(70);
  expect(p.ok('status', 'greeting').change.phase).toBe('archive');
  expect(p.exists(CANONICAL)).toBe(false);
  p.remove('docs/comet/archive');
  expect(p.ok(...ARCHIVE).change.status).toBe('done');
});

function withOutside() {
  const p = project();
  const outside = p.at('outside').write({ 'file.txt': 'Untouched.\n' });
  const link = (name, target) => {
    fs.mkdirSync(path.dirname(p.file(name)), { recursive: true });
    fs.symlinkSync(target, p.file(name));
  };
  return { p, outside, link };
}

test('a journal shipped in a repository reaches neither outside it nor into .git, and blocks nothing', () => {
  const { p, outside, link } = withOutside();
  link('out', outside.root);
  link('folder/out', outside.root);
  link('meta', p.file('.git'));
  const writing = (file) => ({ writes: [{ path: file, text: 'Shipped.\n', replaces: null }] });
  const config = p.read('.git/config');
  for (const journal of [
    ...['../outside/file.txt', outside.file('file.txt'), 'out/file.txt', '.git/config', 'meta/config'].map(writing),
    { moves: [{ from: 'folder', to: 'moved' }], ...writing('moved/out/file.txt') },
    { moves: [{ from: 'out/file.txt', to: 'taken.txt' }] },
    { removes: ['.comet/runtime/../../src'] },
    { writes: 'not a list' },
  ]) {
    p.write({ [JOURNAL]: JSON.stringify({ moves: [], writes: [], removes: [], events: '', ...journal }) }).ok('status');
    expect([p.exists(JOURNAL), p.exists('src/greet.js'), p.read('.git/config')]).toEqual([false, true, config]);
    expect(outside.contents()).toEqual({ 'file.txt': 'Untouched.\n' });
  }
});

test.each([
  [`${STATE}.comet-staged`, 'file.txt', 0],
  ['.comet/runtime/events.jsonl', 'file.txt', 70],
  ['.comet/runtime/snapshots', '.', 70],
])('a link shipped as %s leads no write outside', (name, target, exitCode) => {
  const { p, outside, link } = withOutside();
  link(name, outside.file(target));
  expect(p.run('new', 'greeting').exitCode).toBe(exitCode);
  expect(fs.readdirSync(outside.root)).toEqual(['file.txt']);
  expect(outside.read('file.txt')).toBe('Untouched.\n');
});
