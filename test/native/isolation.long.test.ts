import { expect, test } from 'vitest';
import { BRIEF, CHANGE, GOOD_SOURCE, IN_CLAUDE, project, SPEC, STATE } from '../support/project.ts';
import { useCase } from '../support/use-case.ts';

const FOLDER = '.worktrees/greeting';
const DOCUMENTS = { [`${CHANGE}/brief.md`]: BRIEF, [`${CHANGE}/specs/greeting/spec.md`]: SPEC };

const start = (p, mode, extra = {}) => p.run('new', 'greeting', '--isolation', mode, extra);
const worktreeOf = (p) => p.at(p.file(FOLDER));
const follow = (p, { commandArgs }, extra = {}) => p.run(...commandArgs.slice(1), extra);
const everything = (p) => [
  p.contents(/^(?:\.git|\.comet\/runtime)\//),
  p.git('for-each-ref'),
  p.git('worktree', 'list'),
];

test('a change on its own branch reaches the archive, and nothing is merged', () => {
  const p = project();
  expect(start(p, 'branch').exitCode).toBe(0);
  expect(p.git('branch', '--show-current')).toBe('comet/greeting');
  expect(p.state().workspace).toMatchObject({
    isolation: 'branch',
    change_branch: 'comet/greeting',
    target_branch: 'main',
  });
  p.write(DOCUMENTS).ok('next');
  p.ok('next', '--choose', 'confirm');
  p.write({ 'src/greet.js': GOOD_SOURCE }).commit();
  expect(p.text('next', '--summary', 'Greets.').stdout).toContain('ASK USER: What should happen to comet/greeting?');
  expect(p.archived()).toHaveLength(1);
  expect(p.git('log', '--format=%s', 'main')).toBe('Start');
});

test.each(['shaped', 'built', 'passed'])(
  'a %s change stops on another branch, and goes on back on its own',
  (stage) => {
    const p = project()[stage]();
    expect(useCase(p, ['branch']).state.workspace.change_branch).toBe('comet/greeting');
    const { phase } = p.state();
    for (const elsewhere of [['main'], ['--detach']]) {
      p.git('switch', '-q', ...elsewhere);
      const stopped = p.run('next');
      expect([stopped.exitCode, stopped.codes, stopped.change.phase]).toEqual([73, ['off-branch'], phase]);
      expect(stopped.findings[0].message).toMatch(/git switch comet\/greeting.*comet state rebind greeting/);
    }
    p.git('switch', '-q', 'comet/greeting');
    expect(p.run('next').codes).not.toContain('off-branch');
  },
);

test('rebinding waits for the user', () => {
  const p = project();
  start(p, 'branch');
  p.write(DOCUMENTS).git('switch', '-q', '-c', 'other');
  p.userSays();
  for (const _ of [1, 2])
    expect(p.ok('state', 'rebind', 'greeting', IN_CLAUDE).continuation.action).toBe('confirm-rebind');
  expect(p.state().workspace.change_branch).toBe('comet/greeting');
  p.userSays();
  p.ok('state', 'rebind', 'greeting', IN_CLAUDE);
  expect(p.state().approvals).toMatchObject([{ question: 'confirm-rebind', provenance: 'user-turn' }]);
  expect(p.read('.comet/runtime/events.jsonl')).toContain('"event":"rebind"');
  expect(p.ok('next').continuation.action).toBe('confirm-shape');
});

test('a change in a worktree is guarded there and reaches the archive, driven from the main checkout', () => {
  const p = project();
  const before = p.contents(/^(?:\.git|\.comet\/runtime)\//);
  const w = worktreeOf(p);
  const created = start(p, 'worktree');
  expect(created.workspace).toEqual({ isolation: 'worktree', branch: 'comet/greeting', root: w.root });
  expect(p.refusal(`${FOLDER}/src/greet.js`)).toContain('greeting is in shape');
  expect(p.refusal(`${FOLDER}/${CHANGE}/brief.md`)).toBeNull();
  expect(p.refusal('src/greet.js')).toBeNull();

  w.write(DOCUMENTS);
  p.userSays();
  const [confirm] = follow(p, created.continuation, IN_CLAUDE).continuation.options;
  expect(follow(p, confirm, IN_CLAUDE).codes).toEqual(['approval-needs-turn']);
  p.userSays();
  const building = follow(p, confirm, IN_CLAUDE);
  expect(p.refusal(`${FOLDER}/src/greet.js`)).toBeNull();
  w.write({ 'src/greet.js': GOOD_SOURCE });
  expect(follow(p, building.continuation).change.status).toBe('done');

  expect(w.archived()).toHaveLength(1);
  expect(p.git('status', '--porcelain', '--branch')).toBe('## main');
  expect(p.contents(/^(?:\.git|\.comet\/runtime|\.worktrees)\//)).toEqual(before);
});

test('the worktree gets a set-up that is not committed, and the main checkout points to it', () => {
  const p = project({ init: false });
  p.ok('init', '--yes');
  p.configure({ verifier: { runner: 'subagent' } });
  expect(p.text('new', 'greeting', '--isolation', 'worktree').stdout).toContain(`Work in ${FOLDER} `);
  const setUp = p.contents(/^(?:\.git|\.comet\/runtime|\.worktrees)\//);
  expect(setUp).toHaveProperty(['.claude/settings.local.json']);
  expect(worktreeOf(p).contents()).toMatchObject(setUp);
  expect(p.run('next', 'greeting').codes).toEqual(['change-in-worktree']);
  expect(p.text('status').stdout).toContain(`Go to ${FOLDER} `);
});

test('a project in a subfolder is in the same subfolder of its worktree', () => {
  const p = project({ git: false, folder: 'repository/app' });
  p.git('init', '-q', '-b', 'main', '..');
  const created = start(p.commit(), 'worktree');
  expect(
    p
      .at(p.file(`${FOLDER}/app`))
      .write(DOCUMENTS)
      .state().workspace.isolation,
  ).toBe('worktree');
  expect(follow(p, created.continuation).continuation.action).toBe('confirm-shape');
  expect(p.text('status').stdout).toContain(`Go to ${FOLDER}/app `);
  expect(p.git('status', '--porcelain')).toBe('');
});

test.each(['uncommitted', 'committed'])('a change under way moves to a worktree with its %s documents', (kind) => {
  const p = project().confirmed().write({ 'docs/design.md': 'First\n' });
  if (kind === 'committed') p.commit();
  p.write({ 'docs/design.md': 'Second\n', 'src/mine.js': '' });
  const w = worktreeOf(p);
  const { continuation } = useCase(p, ['worktree', 'docs/design.md', 'docs/absent.md']);
  expect([CHANGE, 'docs/design.md', 'src/mine.js'].map(p.exists)).toEqual([false, false, true]);
  expect(w.contents()).toMatchObject({ ...DOCUMENTS, 'docs/design.md': 'Second\n' });
  expect(p.refusal('src/greet.js')).toBeNull();
  w.write({ 'src/greet.js': GOOD_SOURCE });
  expect(follow(p, continuation).change.status).toBe('done');
  expect(w.archived()).toHaveLength(1);
});

test.each([
  ['branch', 'branch-exists', (p) => p.git('branch', 'comet/greeting')],
  ['worktree', 'branch-exists', (p) => p.git('branch', 'comet')],
  ['worktree', 'worktree-exists', (p) => p.write({ [`${FOLDER}/notes.md`]: 'Mine' })],
  ['worktree', 'isolation-needs-commit', (p) => p.git('checkout', '-q', '--orphan', 'new')],
])('%s isolation is refused with %s, and nothing changes', (mode, code, arrange) => {
  const p = project();
  arrange(p);
  const before = everything(p);
  expect(start(p, mode).codes).toEqual([code]);
  expect(everything(p)).toEqual(before);
});

test('a new branch is refused while another change is being built here', () => {
  const p = project().built();
  expect(p.run('new', 'other', '--isolation', 'branch').codes).toEqual(['another-building']);
  expect(p.git('branch', '--format=%(refname:short)')).toBe('main');
});

test('isolation is refused without git', () => {
  const p = project({ git: false });
  expect(start(p, 'worktree').codes).toEqual(['isolation-needs-git']);
  expect([STATE, '.worktrees'].map(p.exists)).toEqual([false, false]);
});

test.each(['branch', 'worktree'])('with .git read-only, %s isolation asks for the host’s approval', (mode) => {
  // Permissions do not hold root back, so a preload plays the sandbox.
  const p = project().write({
    '../sandbox.cjs': `const fs = require('node:fs'), { mkdtempSync } = fs;
fs.mkdtempSync = (to) => { if (to.includes('.git')) throw Object.assign(new Error(), { code: 'EROFS' }); return mkdtempSync(to); };`,
  });
  const before = everything(p);
  expect(start(p, mode, { env: { NODE_OPTIONS: '--require ../sandbox.cjs' } }).codes).toEqual(['git-read-only']);
  expect(everything(p)).toEqual(before);
  expect(start(p, mode).exitCode).toBe(0);
});

test('the branch, its target and the worktree can be named', () => {
  const p = project();
  p.git('branch', 'release');
  const naming = ['--change-branch', 'ada/greeting', '--target-branch', 'release', '--worktree-path', '../elsewhere'];
  expect(p.run('new', 'greeting', ...naming).codes).toEqual(['naming-needs-isolation']);
  p.ok('new', 'greeting', '--isolation', 'worktree', ...naming);
  expect(p.at('elsewhere').state().workspace).toMatchObject({
    change_branch: 'ada/greeting',
    target_branch: 'release',
  });
});
