import { expect, test } from 'vitest';
import { archivedIn, BRANCH, builtIn, withGh, withRemote } from '../support/finish.ts';
import { project } from '../support/project.ts';

const PROVIDER = `const fs = require('node:fs'), input = JSON.parse(fs.readFileSync(0, 'utf8'));
fs.writeFileSync('../input.json', JSON.stringify(input));
if (process.env.HANG) setInterval(() => {}, 1000);
const pullRequest = { number: 7, url: 'https://forge.invalid/pull/7', baseBranch: input.target.branch,
  headBranch: input.change.branch, headSha: process.env.SHA ?? input.change.headSha };
console.log(JSON.stringify({ schema: 'comet.native.pull-request-finish-result.v1', disposition: 'created', remoteVerified: true, pullRequest }));
`;
const configured = (command, more = {}) => ({
  native: { finish: { pull_request: { provider: 'repository-command', command, ...more } } },
});

test('a push is never forced, and is retried', () => {
  const { p, w, finish } = archivedIn('worktree');
  const remote = withRemote(p);
  const theirs = p.git('commit-tree', '-m', 'Theirs', '-p', 'main', 'main^{tree}');
  p.git('push', '-q', 'origin', `${theirs}:refs/heads/${BRANCH}`);
  expect(finish('push').findings[0].message).toContain('rejected');
  expect(remote.git('rev-parse', BRANCH)).toBe(theirs);
  w.git('merge', '-q', '--no-edit', theirs);
  expect(w.ok('next').continuation.disposition).toBe('done');
  expect(w.git('status', '--porcelain', '--branch')).toBe(`## ${BRANCH}...origin/${BRANCH}`);
});

test('a pull request is opened once, after a failure and after a later finish too', () => {
  const { p, finish } = archivedIn('branch');
  const [remote, pulls] = [withRemote(p), withGh(p)];
  p.write({ '../gh-down': '' });
  expect(finish('pull-request').findings[0].message).toContain('HTTP 401, token [redacted]');
  p.remove('../gh-down');
  expect(p.text('next').stdout).toContain('https://forge.invalid/pull/1');
  expect(pulls()[0].args.join(' ')).toContain(`--base main --head ${BRANCH} --title greeting: Greets by name.`);
  expect(pulls()[0].body).toContain('Greeting Ada gives');

  p.write({ 'README.md': 'More\n' }).remove('.comet/runtime');
  expect(p.text('archive', 'greeting', '--finish', 'pull-request').stdout).toContain('https://forge.invalid/pull/1');
  expect(pulls()).toHaveLength(1);
  expect(remote.git('show', `${BRANCH}:README.md`)).toBe('More');
});

test("the project's command is shown before it runs, and again when it changes", () => {
  const start = project({ files: { 'pr.js': PROVIDER }, config: configured(['node', 'pr.js'], { timeout_ms: 3000 }) });
  withRemote(start);
  const { p, finish } = builtIn('branch', start);
  expect(p.handOff().continuation.instructions).toContain('node pr.js');
  expect(finish('pull-request', { env: { HANG: '1' } }).codes).toEqual(['finish-timed-out']);
  expect(finish('pull-request', { env: { SHA: 'f'.repeat(40) } }).codes).toEqual(['finish-unreadable']);

  p.configure(configured(['node', 'pr.js', '--draft'])).remove('../input.json');
  expect(finish('pull-request').continuation.instructions).toContain('node pr.js --draft');
  expect(p.exists('../input.json')).toBe(false);
  expect(finish('pull-request').continuation.disposition).toBe('done');
  expect(JSON.parse(p.read('../input.json'))).toEqual({
    schema: 'comet.native.pull-request-finish-input.v1',
    projectRoot: p.root,
    change: { name: 'greeting', branch: BRANCH, headSha: p.git('rev-parse', 'HEAD') },
    target: { branch: 'main' },
    remote: 'origin',
    transactionId: expect.any(String),
    existingPullRequest: null,
  });
});

test('a provider without its command is an error in the config', () => {
  const { findings } = project({ config: configured([]) }).run('status');
  expect(findings).toMatchObject([
    { path: '.comet/config.yaml', message: expect.stringContaining('pull_request.command') },
  ]);
});
