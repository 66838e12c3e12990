import { expect, test } from 'vitest';
import { archivedIn, BRANCH, gitHook } from '../support/finish.ts';
import { GOOD_SOURCE, project } from '../support/project.ts';

const MODES = ['branch', 'worktree'];

/** Somebody else's commit on main. */
function onMain(p, files) {
  if (p.git('branch', '--show-current') === 'main') return p.write(files).commit('Other');
  p.git('worktree', 'add', '-q', '../other', 'main');
  p.at('other').write(files).commit('Other');
  p.git('worktree', 'remove', '../other');
}

test.each(MODES)('a %s is merged into its target, and repeating that is harmless', (mode) => {
  const { p, w, finish } = archivedIn(mode);
  for (const _ of [1, 2]) expect(finish('merge').continuation.disposition).toBe('done');
  expect(p.git('status', '--porcelain', '--branch')).toBe('## main');
  expect(p.git('log', '--format=%s')).toBe('greeting: Greets by name.\nStart');
  expect(p.read('src/greet.js')).toBe(GOOD_SOURCE);
  expect(w.git('status', '--porcelain')).toBe('');
  expect(p.ok('archive', 'greeting', '--finish', 'merge').continuation.disposition).toBe('done');
});

test.each(MODES)("a %s is merged into a target that moved elsewhere, around the user's edits", (mode) => {
  const { p, finish } = archivedIn(mode);
  onMain(p, { 'src/other.js': '' });
  p.write({ 'test/greet.test.js': 'mine' });
  expect(finish('merge', '--merge-message', 'Bring in greeting').codes).toEqual([]);
  expect(p.git('log', '-1', '--format=%s', 'main')).toBe('Bring in greeting');
  expect(p.git('status', '--porcelain', '--branch')).toBe('## main\n M test/greet.test.js');
});

test.each(MODES)('a %s is not merged into a target that changed a verified file', (mode) => {
  const lines = (first, last) => `${first}\n\n\n\n\n\n${last}\n`;
  const start = project({ files: { 'src/list.js': lines(1, 2) } });
  const { p, finish } = archivedIn(mode, start, { 'src/list.js': lines(3, 2) });
  onMain(p, { 'src/list.js': lines(1, 4) });
  for (const flags of [['--dry-run'], []]) {
    expect(finish('merge', ...flags).findings).toMatchObject([
      { code: 'finish-target-moved', message: expect.stringMatching(/src\/list\.js.*comet reopen greeting/) },
    ]);
  }
  expect(p.git('log', '--format=%s', 'main')).toBe('Other\nStart');
});

test.each(MODES)('a conflict in a %s is undone, and the merge goes through once it is resolved', (mode) => {
  const { p, w, finish } = archivedIn(mode, project(), { 'README.md': 'Ours\n' });
  onMain(p, { 'README.md': 'Theirs\n', 'src/other.js': '' });
  expect(finish('merge')).toMatchObject({ exitCode: 73, codes: ['finish-conflict'] });
  expect(w.git('status', '--porcelain', '--branch')).toBe(`## ${BRANCH}`);
  expect([p.git('status', '--porcelain'), p.git('log', '--format=%s', 'main')]).toEqual(['', 'Other\nStart']);
  w.git('merge', '-q', '-X', 'ours', '--no-edit', 'main');
  expect(w.ok('next').continuation.disposition).toBe('done');
  expect(p.read('README.md')).toBe('Ours\n');
});

test('uncommitted work in the target is not overwritten', () => {
  const { p, w, finish } = archivedIn('worktree');
  p.write({ 'src/greet.js': 'mine' });
  expect(finish('merge').codes).toEqual(['finish-target-dirty']);
  expect(p.read('src/greet.js')).toBe('mine');
  p.git('stash', '-q');
  expect(w.text('next').stdout).toMatch(/is merged into main.*git worktree remove/s);
});

test('a target that is checked out nowhere is merged into, and each checkout keeps its branch', () => {
  const { p, w, finish } = archivedIn('worktree');
  p.git('switch', '-q', '-c', 'other');
  expect(finish('merge').codes).toEqual([]);
  expect([p, w].map((each) => each.git('branch', '--show-current'))).toEqual(['other', BRANCH]);
  expect(p.git('rev-parse', 'main')).toBe(w.git('rev-parse', 'HEAD'));
});

test.each(MODES)('a %s merge that a hook refuses, or that is killed half-way, is taken up again', async (mode) => {
  const { p, w, finish } = archivedIn(mode);
  onMain(p, { 'src/other.js': '' });
  gitHook(p, 'pre-merge-commit', 'exit 1');
  expect(finish('merge').codes).toEqual(['finish-failed']);
  expect(w.git('status', '--porcelain', '--branch')).toBe(`## ${BRANCH}`);

  const [pid, merging] = [`${p.box}/pid`, () => p.exists('.git/MERGE_HEAD')];
  gitHook(p, 'pre-merge-commit', `read comet < "${pid}"; kill -9 $comet; exit 1`);
  const { child, done } = w.start('next');
  p.write({ [pid]: `${child.pid}\n` });
  expect(await done).toBeNull();
  await expect.poll(merging, { timeout: 20_000 }).toBe(true);
  p.remove('.git/hooks/pre-merge-commit');
  expect(w.ok('next').continuation.disposition).toBe('done');
  expect([p.git('status', '--porcelain', '--branch'), p.read('src/greet.js')]).toEqual(['## main', GOOD_SOURCE]);
});

test('a hook that alters the target after the merge is reported', () => {
  const { p, w, finish } = archivedIn('worktree');
  gitHook(p, 'post-merge', 'echo "//" >> src/greet.js; git commit -q -m Format src/greet.js');
  expect([finish('merge').codes, w.run('next').codes]).toEqual([['finish-merge-altered'], ['finish-merge-altered']]);
});

test('a project in a subfolder is merged', () => {
  const start = project({ git: false, folder: '我的 仓库/app' });
  start.git('init', '-q', '-b', 'main', '..');
  const { p, finish } = archivedIn('worktree', start.commit());
  p.write({ 'src/greet.js': 'mine' });
  expect(finish('merge').codes).toEqual(['finish-target-dirty']);
  p.git('restore', '.');
  expect(finish('merge').codes).toEqual([]);
  expect(p.read('src/greet.js')).toBe(GOOD_SOURCE);
});
