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
