import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { BRIEF, COMET, project, REPOSITORY } from '../support/project.ts';
import { eventually, PNG, withArtifacts } from './server-client.ts';

const dataOf = (html) => JSON.parse(html.match(/<script type="application\/json"[^>]*>(.*?)<\/script>/)[1]);

test('--json prints one snapshot of the project at a path, and of a change when one is named', () => {
  const p = project().passed();
  const board = p.ok('dashboard', 'project', { cwd: '..' });
  expect(board).toMatchObject({ archived: 0, changes: [{ name: 'greeting', status: 'await-user' }] });
  const { view, evidence } = p.ok('dashboard', '--change', 'greeting');
  expect([view.verdict.verdict, evidence.freshness.state]).toEqual(['pass', 'fresh']);
});

test('what cannot be done is refused with the reason', () => {
  const p = project();
  expect(p.run('dashboard', '..').codes).toEqual(['no-project']);
  for (const port of ['http', '65536', '1.5']) expect(p.run('dashboard', '--port', port).codes).toEqual(['flag-value']);
  expect(p.run('dashboard', '--export', 'a.html').codes).toEqual(['export-which']);
  expect(p.run('dashboard', '--export', 'a.html', '--change', 'nope').codes).toEqual(['dashboard-change-unknown']);
  expect(p.text('dashboard', '--change', 'greeting')).toMatchObject({
    status: 64,
    stderr: expect.stringContaining('--export or --json'),
  });
  expect(p.exists('a.html')).toBe(false);
});

test("an export is one file with the screenshots, under its own policy, without logs or this machine's paths", () => {
  const hostile = '</script><script>document.title = "ran"</script><!--';
  const p = withArtifacts(BRIEF.replace('Greeting nobody', `\`${hostile}\` Greeting nobody`));
  p.edit('docs/comet/changes/greeting/brief.md', 'Other languages.', `Other languages in ${p.root}/src.`);
  expect(p.ok('dashboard', '--export', '../out/review.html').export.change).toBe('greeting');
  const html = p.read('../out/review.html');

  const { views, images } = dataOf(html);
  const [check] = views.en.change.checks;
  expect(check).toMatchObject({ log: null, artifacts: [{ isImage: true }] });
  expect(images).toEqual({ [check.artifacts[0].ref]: `data:image/png;base64,${PNG.toString('base64')}` });
  expect(views.en.evidence.scope[0].patch).toContain('Hello, ${name}');
  expect(views['zh-CN'].change.items[1].text).toContain(hostile);
  for (const absent of [p.box, 'only in the log', '.comet/runtime', hostile]) expect(html).not.toContain(absent);

  const hashOf = (tag) =>
    createHash('sha256')
      .update(html.match(new RegExp(`<${tag}>(.*?)</${tag}>`, 's'))[1])
      .digest('base64');
  expect(html).toContain(
    `content="default-src 'none'; base-uri 'none'; form-action 'none'; script-src 'sha256-${hashOf('script')}'; style-src 'sha256-${hashOf('style')}'; img-src data:"`,
  );
});

test('an export names no other path of this machine, and leaves a route as it is', () => {
  const p = project();
  p.shaped(BRIEF.replace('Other languages.', `Other languages, ${p.box}/bin/git and /api/users.`)).ok('next');
  p.ok('dashboard', '--export', '../page.html');
  const page = p.read('../page.html');
  expect([page.includes(p.box), page.includes(REPOSITORY), page.includes('…/git and /api/users')]).toEqual([
    false,
    false,
    true,
  ]);
});

test('an export replaces an earlier export and nothing else', () => {
  const p = project().shaped();
  p.ok('new', 'other');
  const exported = (...args) => {
    p.ok('dashboard', '--export', 'review.html', ...args);
    return dataOf(p.read('review.html')).views.en.change.card.name;
  };
  expect([exported(), exported('--change', 'greeting')]).toEqual(['other', 'greeting']);

  p.write({ 'index.html': '<!doctype html>\n<p>Mine</p>\n' });
  fs.symlinkSync('nowhere.html', p.file('link.html'));
  const before = p.contents();
  for (const file of ['index.html', 'link.html'])
    expect(p.run('dashboard', '--export', file)).toMatchObject({ exitCode: 73, codes: ['export-would-overwrite'] });
  expect(p.contents()).toEqual(before);
});

test('an export that would count as part of the work comes with a warning', () => {
  const p = project().shaped();
  const warnings = (file) => p.ok('dashboard', '--export', file).codes;
  expect(['review.html', 'build/review.html', '../review.html'].map(warnings)).toEqual([['export-in-project'], [], []]);
});

test.runIf(process.platform === 'linux').each([
  ['at a terminal', '', true],
  ['with --no-open', '--no-open', false],
  ['into a pipe', '| cat', false],
])('the browser is opened only at a terminal: %s', async (_name, more, isOpened) => {
  const p = project({ init: false, git: false, files: { '.comet/config.yaml': '' } });
  const BROWSER = path.join(p.box, 'browser');
  fs.writeFileSync(BROWSER, `#!/bin/sh\necho "$1" > ${p.file('opened')}\n`, { mode: 0o755 });
  const terminal = spawn('script', ['-qc', `comet dashboard --port 0 ${more}`, '/dev/null'], {
    cwd: p.root,
    env: { ...p.env, BROWSER, PATH: `${p.env.PATH}:/usr/bin:/bin` },
  });
  onTestFinished(() => void terminal.stdin.end('\x03'));
  let output = '';
  terminal.stdout.on('data', (data) => (output += data));
  const url = await eventually(() => output.match(/http:\S+/)[0]);
  if (isOpened) await eventually(() => expect(p.read('opened')).toBe(`${url}\n`));
  else await sleep(300);
  expect(p.exists('opened')).toBe(isOpened);
});

test('no other command carries the server', () => {
  const dist = path.dirname(COMET);
  const holders = fs
    .readdirSync(dist)
    .filter((name) => name.endsWith('.cjs') && fs.readFileSync(path.join(dist, name), 'utf8').includes('/api/board'));
  expect(holders).toEqual(['dashboard.cjs']);
});
