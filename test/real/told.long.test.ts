import fs from 'node:fs';
import { expect, test } from 'vitest';
import { skillFiles } from '../../src/install/skill-files.ts';
import { flowProject, review } from '../flow/support.ts';
import { classicProject } from '../support/classic.ts';
import { BRIEF, project } from '../support/project.ts';

test('an edited README reaches the Verifier, the user and the report, and mending it earns a new verdict', () => {
  const p = project({ files: { 'eslint.config.mjs': '' }, config: { native: { archive_confirmation: 'required' } } });
  p.write({ 'private.txt': 'Mine, from before the change.\n' });
  p.built(`${BRIEF}- The README documents it.\n`).write({ 'README.md': '# Greets\n', 'eslint.config.mjs': '//\n' });
  p.verifierWill({ results: { A3: 'failed' } }, { risks: [...'abcdefg'] });
  expect(p.handOff().codes).toEqual(['item-failed']);
  expect(p.handOff().codes).toEqual(['unchanged-since-failure']);
  p.write({ 'docs/ME.md': 'No item is about this.\n' }).ok('next', '--choose', 'revise-implementation');
  expect(p.handOff().codes).toEqual(['unchanged-since-failure']);
  p.remove('docs/ME.md');
  p.write({ 'README.md': '# Greets by name\n' }).ok('next', '--choose', 'revise-implementation');
  const { instructions } = p.handOff().continuation;

  const [, second] = p.packets();
  expect(second.diff).toMatch(/src\/greet\.js.*\+# Greets by name/s);
  expect(JSON.stringify(p.packets())).not.toMatch(/private\.txt|Mine, from/);
  expect(second.earlier.diff).toContain('-# Greets\n');
  expect(second.flags.map(({ code }) => code)).toEqual(['flag-outside-structure']);
  expect(instructions).toMatch(/Documents: README\.md\n.*Risk: e\n… and 2 more\n.*Report: \S+verification\.md/s);

  const { stdout } = p.write({ 'README.md': '# Later\n' }).text('next', '--confirmed');
  expect(stdout).toMatch(/Items passed: 3 \(independently verified\).*Risk: a.*eslint\.config\.mjs/s);
  expect(p.read(stdout.match(/^Report: (.*)/m)[1])).toContain('- README.md (a document');
});

test('the confirmation names the planned files', () => {
  expect(project().shaped().ok('next').continuation.instructions).toContain('Planned files: src/greet.js\n');
});

test('a hotfix says at its start that nobody will review it, and the command that it gives changes that', () => {
  const p = classicProject().opened('hotfix');
  const [, command] = p.ok('status').continuation.instructions.match(/For a review too: comet (.*)/);
  p.ok(...command.split(' '));
  p.ok('next');
  p.done().handOff();
  expect(p.packets()[0].acceptance.map(({ id }) => id)).toEqual(['R1']);
});

test.for([
  [['classic'], true],
  [['native', 'classic'], false],
])('with %j, /comet sending a bug to hotfix is %s', ([workflows, routes]) => {
  expect(skillFiles('skills', 'en', workflows)[0].text.includes('--workflow hotfix')).toBe(routes);
});

test('Flow tells of a check that cannot start, an open finding, an open finish and the wrong branch', () => {
  const f = flowProject({ config: { delegation: { direct: true } } }).executing();
  expect(f.text('status').stdout).toMatch(/in its worktree first.*Follow each such file yourself/s);
  f.finish('T01');
  f.document('REVIEW.md', review('- Long names are not cut. [deferred]'));
  f.document('TEST.md', '# TEST\n\n## Verification commands\n\n```sh\nsh -c "$TMPDIR/absent"\n```\n');
  f.handOver();
  expect(f.next('--confirmed').codes).toEqual(['check-failed', 'check-unstarted']);

  f.git('switch', '-q', 'main');
  expect(f.ok('status')).toMatchObject({ codes: ['off-branch'], continuation: { disposition: 'blocked' } });
  f.git('switch', '-q', 'change/greeting');

  f.write({ '../absent': '#!/bin/sh\n' });
  fs.chmodSync(f.file('../absent'), 0o755);
  const { action, instructions } = f.next('--choose', 'rerun').continuation;
  expect(action).toBe('confirm-archive');
  expect(instructions).toContain('Left open by the review: Long names are not cut.');
  expect(instructions).not.toContain('flaky');

  expect(f.text('next', '--confirmed').stdout).toContain('Long names are not cut.');
  expect(f.run('new', 'other', '--workflow', 'flow')).toMatchObject({
    codes: ['another-unfinished'],
    continuation: { commandArgs: ['comet', 'next', 'greeting'] },
  });
  expect(f.git('branch', '--format=%(refname:short)')).toBe('change/greeting\nmain');
});
