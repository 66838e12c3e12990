import { expect, test } from 'vitest';
import { archivedIn, BRANCH, withGh, withRemote } from '../support/finish.ts';
import { GOOD_SOURCE, project } from '../support/project.ts';

const AMENDED = `// Reviewed.\n${GOOD_SOURCE}`;

test('a reopened change is asked about again, and its pull request is reused', () => {
  const { p, w, finish } = archivedIn('worktree');
  const [remote, pulls] = [withRemote(p), withGh(p)];
  finish('pull-request');
  w.ok('reopen', 'greeting');
  expect(w.write({ 'src/greet.js': AMENDED }).handOff().continuation.action).toBe('finish');
  expect(finish('pull-request').continuation.disposition).toBe('done');
  expect(pulls()).toHaveLength(1);
  expect(remote.git('show', `${BRANCH}:src/greet.js`)).toBe(AMENDED.trim());
  expect(w.git('status', '--porcelain')).toBe('');
});

test('the remedy for a target that moved ends in a merge of verified files', () => {
  const lines = (first, last) => `${first}\n\n\n\n\n\n${last}\n`;
  const start = project({ files: { 'src/list.js': lines(1, 2) } });
  const { p, w, finish } = archivedIn('worktree', start, { 'src/list.js': lines(3, 2) });
  p.write({ 'src/list.js': lines(1, 4), 'src/other.js': '' }).commit('Other');
  expect(finish('merge').codes).toEqual(['finish-target-moved']);
  finish('keep');
  w.git('merge', '-q', '--no-edit', 'main');
  expect(finish('merge').codes).toEqual(['finish-drifted']);
  w.ok('reopen', 'greeting');
  w.handOff();
  expect(finish('merge').codes).toEqual([]);
  expect(p.read('src/list.js')).toBe(lines(3, 4));
  p.ok('ci', '--base', p.git('rev-list', '-1', '--grep=Other', 'main'));
});

test('a finish that was open when the change was reopened and cancelled is forgotten', () => {
  const { p } = archivedIn('branch');
  p.ok('reopen', 'greeting');
  p.ok('cancel', 'greeting');
  expect(p.ok('next', 'greeting').continuation.disposition).toBe('done');
  expect(p.exists('.comet/runtime/finishing/greeting.json')).toBe(false);
});
