import { expect, test } from 'vitest';
import { openWorkspace } from '../../src/store/workspace.ts';
import { project } from '../support/project.ts';

test.each([
  ['branch', undefined, '.'],
  ['worktree', '../my tree', '../my tree'],
  ['worktree', 'build/tree', 'build/tree'],
])('a %s takes the names that it is given (%s), and starts from its target', async (mode, folder, expected) => {
  const p = project();
  p.git('branch', 'release');
  p.commit('Later');
  const opened = await openWorkspace(p.root, 'greeting', mode, { branch: 'feat/问候', target: 'release', folder });
  expect(opened).toEqual({ root: p.file(expected), branch: 'feat/问候', target: 'release' });
  expect(p.at(opened.root).git('branch', '--show-current')).toBe('feat/问候');
  expect(p.at(opened.root).git('log', '--format=%s')).toBe('Start');
  expect(p.git('status', '--porcelain')).toBe('');
});

test.each([
  ['branch', { branch: 'a b' }, 'branch-invalid'],
  ['branch', { branch: '--force' }, 'branch-invalid'],
  ['branch', { branch: 'main/sub' }, 'branch-exists'],
  ['branch', { target: 'nowhere' }, 'target-unknown'],
  ['branch', { folder: '../tree' }, 'worktree-path-alone'],
  ['worktree', { folder: 'src/tree' }, 'worktree-path-tracked'],
  ['worktree', { folder: '.git/tree' }, 'worktree-path-tracked'],
  ['worktree', { folder: 'src' }, 'worktree-exists'],
])('a %s with %j is refused', async (mode, naming, id) => {
  const p = project();
  expect(await openWorkspace(p.root, 'greeting', mode, naming)).toMatchObject({ findings: [{ id }] });
  expect(p.git('branch', '--format=%(refname:short)')).toBe('main');
});

test('a branch that was made but not entered is taken up, unless it has moved', async () => {
  const p = project();
  await openWorkspace(p.root, 'greeting', 'branch');
  p.git('switch', '-q', 'main');
  expect(await openWorkspace(p.root, 'greeting', 'branch')).toMatchObject({ target: 'main' });
  expect(p.git('branch', '--show-current')).toBe('comet/greeting');

  p.commit("Somebody's work").git('switch', '-q', 'main');
  expect((await openWorkspace(p.root, 'greeting', 'branch')).findings).toMatchObject([{ id: 'branch-exists' }]);
});

test("a branch that git cannot start from its target leaves the user's files as they are", async () => {
  const p = project({ files: { 'edited.js': 'old', 'deleted.js': 'old', 'untracked.js': 'old' } });
  p.git('branch', 'release');
  p.remove('untracked.js');
  p.write({ 'edited.js': 'new', 'deleted.js': 'new' }).commit();
  p.write({ 'edited.js': 'old', 'untracked.js': 'old' }).remove('deleted.js');
  const mine = () => [p.contents(/^\.(?:git|comet\/runtime)\//), p.git('status', '--porcelain'), p.git('branch')];
  const before = mine();
  const { findings } = await openWorkspace(p.root, 'greeting', 'branch', { target: 'release' });
  expect(findings).toMatchObject([{ id: 'branch-unmade' }]);
  expect(mine()).toEqual(before);
});
