import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { classicProject, TASKS } from '../support/classic.ts';
import { archivedIn, BRANCH, builtIn, withGh, withRemote } from '../support/finish.ts';
import { IN_CLAUDE, project } from '../support/project.ts';

const ways = ({ continuation }) => continuation.options.map(({ id }) => id);

test('the user is asked until they answer, with the ways that are open, and only where the change was archived', () => {
  const { p, asked } = archivedIn('branch');
  expect(asked.continuation).toMatchObject({ disposition: 'await-user', action: 'finish' });
  expect(ways(asked)).toEqual(['merge', 'keep']);
  expect(asked.continuation.options[0].commandArgs).toEqual(['comet', 'archive', 'greeting', '--finish', 'merge']);
  expect(p.ok('status', 'greeting').continuation).toEqual(asked.continuation);
  expect(p.run('archive', 'greeting', '--finish', 'push').codes).toEqual(['finish-no-remote']);
  expect(p.run('next', '--choose', 'squash').codes).toEqual(['choice-unknown']);
  withRemote(p);
  expect(ways(p.ok('next'))).toEqual(['merge', 'push', 'keep']);
  withGh(p);
  expect(ways(p.ok('next'))).toEqual(['merge', 'push', 'pull-request', 'keep']);

  expect(p.ok('next', '--choose', 'keep').continuation.disposition).toBe('done');
  expect(p.ok('status', 'greeting').continuation.disposition).toBe('done');
  expect(p.git('status', '--porcelain', '--branch')).toBe(`## ${BRANCH}`);
  expect(p.git('log', '--format=%s', 'main')).toBe('Start');
  p.git('clone', '-q', '.', '../clone');
  expect(p.at('clone').ok('next', 'greeting').continuation.disposition).toBe('done');
});

test('an agent cannot answer in the turn in which it was asked, nor use one answer for two ways', () => {
  const { p, finish } = builtIn('branch');
  p.userSays();
  expect(p.handOff(IN_CLAUDE).continuation.action).toBe('finish');
  expect(finish('merge', IN_CLAUDE).codes).toEqual(['approval-needs-turn']);
  p.userSays();
  expect(finish('keep', IN_CLAUDE).continuation.disposition).toBe('done');
  expect(finish('merge', IN_CLAUDE).codes).toEqual(['approval-needs-turn']);
  expect(p.git('log', '--format=%s', 'main')).toBe('Start');
  p.userSays();
  expect(finish('merge', IN_CLAUDE).continuation.disposition).toBe('done');
  expect(p.read('.comet/runtime/events.jsonl')).toMatch(/"choice":"merge","provenance":"user-turn"/);
});

test('a branch that the user merged by hand is no longer asked about', () => {
  const { p } = archivedIn('branch');
  p.commit().git('switch', '-q', 'main');
  p.git('merge', '-q', '--squash', BRANCH);
  expect(p.commit().ok('next').continuation.disposition).toBe('done');
});

test('the main checkout points to a finish that is open in a worktree', () => {
  const { p } = archivedIn('worktree');
  expect(p.run('next', 'greeting').findings).toMatchObject([
    { message: expect.stringContaining('.worktrees/greeting') },
  ]);
});

test('a change without a branch is committed only for a push, and cannot be merged', () => {
  const p = project().passed();
  const remote = withRemote(p);
  withGh(p);
  const finish = (way) => p.run('archive', 'greeting', '--finish', way, '--confirmed');
  expect([finish('merge').codes, finish('pull-request').codes, p.archived()]).toEqual([
    ['finish-not-isolated'],
    ['finish-no-base'],
    [],
  ]);
  expect(finish('keep').continuation.disposition).toBe('done');
  expect(p.git('log', '--format=%s')).toBe('Start');
  p.write({ 'README.md': 'Mine\n' });
  expect(finish('push').continuation.disposition).toBe('done');
  expect(remote.git('show', 'main:src/greet.js')).toContain('name');
  expect(p.git('diff', '--name-only')).toBe('.comet/config.yaml\nREADME.md');
});

test('a dry run writes nothing, and its command archives and finishes with the pass intact', () => {
  const { p, finish } = builtIn('branch', project({ config: { native: { archive_confirmation: 'required' } } }));
  const remote = withRemote(p);
  withGh(p);
  p.handOff();
  const before = p.contents(/^$/);
  const { stdout } = p.text('archive', 'greeting', '--dry-run', '--finish', 'pull-request');
  expect(stdout).toMatch(/Would commit: .*src\/greet\.js\nWould push comet\/greeting to origin and open/);
  expect(p.contents(/^$/)).toEqual(before);

  const text = `Ada's "$HOME" \\ \`id\``;
  const printed = p.text('archive', 'greeting', '--finish', 'push', '--commit-message', text).stdout;
  execFileSync('sh', ['-c', printed.match(/Yes: (.*)/)[1]], { cwd: p.root, env: p.env });
  expect(remote.git('log', '-1', '--format=%s', BRANCH)).toBe(text);
  expect(p.packets()).toHaveLength(1);

  const archived = p.write({ 'src/greet.js': '' }).contents(/^$/);
  expect(finish('merge', '--dry-run')).toMatchObject({ ready: false, codes: ['finish-drifted'] });
  expect(p.contents(/^$/)).toEqual(archived);
});

test('a Classic change is merged with its specs, design, plan and report', () => {
  const p = classicProject().designing({ [TASKS]: '- [ ] a1\n- [ ] b1\n- [ ] c1\n- [ ] d1\n' });
  p.ok('next');
  const { artifacts } = p.ok('next', '--choose', 'confirm-branch');
  p.write({ [artifacts.planPath]: '# Plan\n\nEdit src/greet.js.\n' });
  p.done().handOff();
  expect(p.ok('next', '--confirmed').continuation.action).toBe('finish');
  expect(p.ok('next', '--confirmed').continuation.action).toBe('finish');
  expect(p.ok('next', '--choose', 'merge').continuation.disposition).toBe('done');
  expect(p.git('status', '--porcelain', '--branch')).toBe('## main');
  expect(p.git('ls-files', 'docs/superpowers').split('\n')).toHaveLength(3);
});

test('a message without its finish is a usage error', () => {
  const p = project();
  expect(p.run('archive', 'greeting', '--commit-message', 'x').codes).toEqual(['finish-flag-alone']);
  expect(p.run('archive', 'greeting', '--finish', 'push', '--merge-message', 'x').codes).toEqual(['finish-flag-alone']);
});
