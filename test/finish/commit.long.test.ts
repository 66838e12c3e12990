import { expect, test } from 'vitest';
import { archivedIn, BRANCH, builtIn, gitHook, withRemote } from '../support/finish.ts';
import { GOOD_SOURCE, project } from '../support/project.ts';

const untouched = (p) => expect(p.git('log', '--format=%s', 'main')).toBe('Start');

test("the commit holds the change's files and leaves the user's as they are", () => {
  const start = project({ files: { 'src/old.js': '', 'docs/mine.md': 'A\n' } }).write({ 'docs/mine.md': 'B\n' });
  const { p, finish } = builtIn('branch', start, { 'README.md': '# Greets\n', 'src/问候 [a].js': '' });
  p.git('rm', '-q', 'src/old.js');
  p.git('add', 'docs/comet');
  p.handOff();
  p.write({ 'src/staged.js': '', 'src/问候 a.js': '' }).git('add', 'src/staged.js');
  expect(finish('keep').exitCode).toBe(0);
  const archive = `docs/comet/archive/${p.archived()[0]}`;
  p.git('config', 'core.quotePath', 'false');
  expect(p.git('show', '--format=%s', '--name-only', '--no-renames').split(/\n+/)).toEqual([
    'greeting: Greets by name.',
    'README.md',
    ...['brief.md', 'comet-state.yaml', 'specs/greeting/spec.md', 'verification.md'].map(
      (file) => `${archive}/${file}`,
    ),
    'docs/comet/specs/greeting/spec.md',
    'src/greet.js',
    'src/old.js',
    'src/问候 [a].js',
  ]);
  expect(p.git('status', '--porcelain')).toBe('M docs/mine.md\nA  src/staged.js\n?? "src/问候 a.js"');
});

test('a file that was committed and then deleted before the handoff does not reach the target', () => {
  const { p, finish } = builtIn('branch', project(), { 'src/debug.js': '' });
  p.commit().remove('src/debug.js');
  p.handOff();
  expect(finish('merge').codes).toEqual([]);
  expect([p.git('status', '--porcelain', '--branch'), p.git('ls-files', 'src')]).toEqual(['## main', 'src/greet.js']);
});

test.each(['false', 'true'])('CRLF files are finished with core.autocrlf=%s', (autocrlf) => {
  const { p, finish } = archivedIn('branch', project(), { 'src/greet.js': GOOD_SOURCE.replace('\n', '\r\n') });
  p.git('config', 'core.autocrlf', autocrlf);
  expect(finish('merge').codes).toEqual([]);
  expect(p.git('ls-files', '--eol', 'src/greet.js')).toMatch(autocrlf === 'true' ? /^i\/lf/ : /^i\/crlf/);
});

test.each([
  ['an edit', 'finish-drifted', (p) => p.write({ 'src/greet.js': '' })],
  ['a committed edit', 'finish-drifted', (p) => p.write({ 'src/greet.js': '' }).commit()],
  ['a deletion', 'finish-drifted', (p) => p.remove('src/greet.js')],
  ['a committed new file', 'finish-strays', (p) => p.write({ 'src/more.js': '' }).commit()],
])('%s after the archive is not merged, and the branch can still be kept', (_what, code, alter) => {
  const { p, finish } = archivedIn('branch');
  alter(p);
  const tip = p.git('rev-parse', 'HEAD');
  expect(finish('merge').findings).toMatchObject([
    { code, message: expect.stringMatching(/src\/.*comet reopen greeting/) },
  ]);
  untouched(p);
  expect(finish('keep').continuation.disposition).toBe('done');
  expect(p.git('rev-parse', 'HEAD')).toBe(tip);
});

test('a hook that refuses is shown, and next tries again with the same message and no new verification', () => {
  const { p, finish } = archivedIn('branch');
  gitHook(p, 'pre-commit', 'echo "lint failed, password=hunter2222"; exit 1');
  const failed = finish('merge', '--commit-message', 'feat: greet');
  expect([failed.exitCode, failed.change.status, failed.continuation.disposition]).toEqual([65, 'done', 'blocked']);
  expect(failed.findings[0].message).toContain('lint failed, password=[redacted]');
  untouched(p);
  p.remove('.git/hooks/pre-commit');
  expect(p.ok('next').continuation.disposition).toBe('done');
  expect(p.git('log', '--format=%s', 'main')).toBe('feat: greet\nStart');
  expect(p.packets()).toHaveLength(1);
});

test.each([
  ['rewrites a file', 'echo "//" >> src/greet.js; git add src/greet.js'],
  ['adds a file', 'echo > src/extra.js; git add src/extra.js'],
  [
    'alters only what is staged',
    'git update-index --cacheinfo "100644,$(echo x | git hash-object -w --stdin),src/greet.js"',
  ],
])('a hook that %s gets nothing pushed, however often it is tried', (_what, hook) => {
  const { p, finish } = archivedIn('branch');
  const remote = withRemote(p);
  gitHook(p, 'pre-commit', hook);
  expect(finish('push').codes).toContain('finish-hook-rewrote');
  expect(p.run('next').exitCode).toBe(65);
  expect(remote.git('branch', '--list', BRANCH)).toBe('');
});

test("the user's signing settings apply", () => {
  const { p, finish } = archivedIn('branch');
  p.git('config', 'commit.gpgSign', 'true');
  p.git('config', 'gpg.program', 'no-such-signer');
  expect(finish('keep').findings[0].message).toContain('no-such-signer');
});

test('with .git read-only the finish asks for the host’s approval', () => {
  const { p, finish } = archivedIn('branch');
  p.write({
    '../sandbox.cjs': `const fs = require('node:fs'), { mkdtempSync } = fs;
fs.mkdtempSync = (to) => { if (to.includes('.git')) throw Object.assign(new Error(), { code: 'EROFS' }); return mkdtempSync(to); };`,
  });
  expect(finish('merge', { env: { NODE_OPTIONS: '--require ../sandbox.cjs' } }).codes).toEqual(['git-read-only']);
  expect(p.ok('next').continuation.disposition).toBe('done');
});

test("a submodule's files are committed by the user, and then the change is finished", () => {
  const start = project();
  const library = start.at(start.file('lib')).write({ 'index.js': 'a\n' });
  library.git('init', '-q');
  library.commit();
  const { p, finish } = archivedIn('branch', start.commit(), { 'lib/index.js': 'b\n' });
  expect(finish('merge').codes).toEqual(['finish-submodule']);
  library.commit();
  p.git('commit', '-q', '-m', 'Library', 'lib');
  expect(p.run('next').codes).toEqual([]);
  expect(p.git('status', '--porcelain', '--branch')).toBe('## main');
});
