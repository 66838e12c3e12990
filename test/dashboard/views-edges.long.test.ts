import fs from 'node:fs';
import { expect, test } from 'vitest';
import { openReader } from '../../src/dashboard/read/reader.ts';
import { renderMarkdown } from '../../src/dashboard/read/render-markdown.ts';
import { flowProject } from '../flow/support.ts';
import { classicProject, DELTA } from '../support/classic.ts';
import { BRIEF, CHANGE, project, STATE } from '../support/project.ts';

const TOKEN = `ghp_${'a1'.repeat(18)}`;
const refTo = (file) => Buffer.from(`:${file}`).toString('base64url');
function link(p, file, target) {
  fs.rmSync(p.file(file), { recursive: true, force: true });
  fs.symlinkSync(target, p.file(file));
}

test('one reader follows a change as its files are written', async () => {
  const p = project().passed();
  const reader = openReader(p.root);
  expect((await reader.evidence('greeting')).freshness.state).toBe('fresh');
  p.edit(`${CHANGE}/brief.md`, 'greets people', 'welcomes people');
  expect((await reader.board()).changes[0].title).toBe('The app welcomes people by name.');
  expect((await reader.evidence('greeting')).freshness).toMatchObject({ state: 'stale', requirements: ['brief.md'] });
  p.edit(`${CHANGE}/brief.md`, 'welcomes people', 'greets people').ok('next', '--choose', 'confirm');
  expect(await reader.board()).toMatchObject({ changes: [], archived: 1 });
  expect((await reader.evidence('native-greeting')).scope[0].patch).toContain('+module.exports = (name)');
});

test('a copy that a branch carries is listed once, and not at all once the change is archived', async () => {
  const p = project().passed().commit();
  p.git('worktree', 'add', '-q', '../other', '-b', 'other');
  for (const root of [p.root, p.at('other').root]) expect((await openReader(root).board()).changes).toHaveLength(1);
  p.ok('next', '--choose', 'confirm');
  expect(await openReader(p.root).board()).toMatchObject({ changes: [], archived: 1 });
});

test('a broken config is reported and hides no change', async () => {
  const p = project().shaped().write({ '.comet/config.yaml': 'checks: [\n' });
  const { problems, changes } = await openReader(p.root).board();
  expect(problems[0].path).toBe('.comet/config.yaml');
  expect(changes.map(({ name }) => name)).toEqual(['greeting']);
});

test.each([`${CHANGE}/brief.md`, `${CHANGE}/specs/greeting/spec.md`, STATE])(
  '%s is not read through a link that leaves the artifacts',
  async (file) => {
    const p = project().shaped();
    p.write({ '../outside.md': BRIEF.replaceAll('Ada', 'Private').replace('people', 'Private') });
    link(p, file, p.file('../outside.md'));
    const reader = openReader(p.root);
    const change = await reader.change('greeting');
    expect(change.problems.map(({ path }) => path)).toEqual([file]);
    expect(JSON.stringify([change, await reader.board(), await reader.evidence('greeting')])).not.toContain('Private');
  },
);

test('a reference leads only to a log or a kept artifact', async () => {
  const p = project().passed();
  const reader = openReader(p.root);
  const [{ log }] = (await reader.change('greeting')).checks;
  const file = await reader.resolve(log);
  p.write({ '../outside.log': 'private', 'src/artifacts/test/a.png': '', [`${CHANGE}/artifacts/test/a.html`]: '' });
  const others = [
    '../outside.log',
    p.file('../outside.log'),
    'src/greet.js',
    '.git/config',
    STATE,
    'src/artifacts/test/a.png',
    `${CHANGE}/artifacts/test/a.html`,
    'a'.repeat(5000),
  ];
  for (const ref of [...others.map(refTo), '', '%00']) expect(await reader.resolve(ref)).toBeNull();
  link(p, file, p.file('../outside.log'));
  expect([await reader.resolve(log), await reader.log(log)]).toEqual([null, null]);
});

test('big and binary files are cut short, and credentials are hidden', async () => {
  const p = project().built(BRIEF.replace('by name.', `by name, with ${TOKEN}.`));
  p.write({
    'src/huge.js': 'x\n'.repeat(600_000),
    'src/long.js': 'line\n'.repeat(20_000),
    'src/logo.bin': Buffer.from([0, 1, 2]),
    'src/key.js': `use('${TOKEN}', '${p.root}/data');\n`,
    '.env': 'PLAIN=private\n',
  });
  const reader = openReader(p.root);
  const evidence = await reader.evidence('greeting');
  const diffs = Object.fromEntries(evidence.scope.map((diff) => [diff.path, diff]));
  expect(diffs).toMatchObject({
    'src/huge.js': { cut: 'large', patch: '' },
    'src/long.js': { cut: 'large', added: 20_000 },
    'src/logo.bin': { cut: 'binary' },
  });
  expect(diffs['src/key.js'].patch).toContain("+use('[redacted]', './data');");
  expect(JSON.stringify([evidence, await reader.change('greeting')])).not.toMatch(/ghp_|PLAIN/);
});

test('a Classic delta is shown as its effect on the canonical spec, before and after archiving', async () => {
  const c = classicProject().fixing('tweak').done();
  const reader = openReader(c.root);
  const effect = [{ status: 'modified', patch: expect.stringContaining('+### Requirement: By name') }];
  expect((await reader.evidence('greeting')).specs).toMatchObject(effect);
  c.handOff();
  c.ok('next', 'greeting', '--choose', 'confirm');
  expect(await reader.evidence('greeting')).toMatchObject({ freshness: { state: 'sealed' }, specs: effect });
});

test('a delta that cannot be merged says so', async () => {
  const c = classicProject().opened();
  c.edit(DELTA, 'ADDED', 'MODIFIED');
  const { specs, problems } = await openReader(c.root).evidence('greeting');
  expect(specs).toEqual([]);
  expect(problems[0].text).toContain('cannot be merged');
});

test('a Flow change has its tasks, and fresh evidence', async () => {
  const reader = openReader(flowProject().verified().root);
  expect((await reader.change('greeting')).tasks).toMatchObject([{ id: 'T01', status: 'integrated' }]);
  expect(await reader.evidence('greeting')).toMatchObject({
    freshness: { state: 'fresh' },
    scope: [{ path: 'src/greet.js' }],
  });
});

test('a folder without git has its diffs too', async () => {
  const p = project({ git: false }).passed();
  const reader = openReader(p.root);
  expect(await reader.evidence('greeting')).toMatchObject({ freshness: { state: 'fresh' }, scope: [{ added: 1 }] });
  p.ok('next', '--choose', 'confirm');
  expect((await reader.evidence('greeting')).scope).toMatchObject([{ added: 1, removed: 1 }]);
});

test('blocks keep their lines past front matter and comments, and carry no inline style', () => {
  const html = renderMarkdown('---\na: 1\n---\n<!-- one\ntwo -->\n# Title\n\n|a|\n|-:|\n|[b](../c.md)|\n');
  expect(html).toContain('<h1 data-line="6">Title</h1>');
  expect(html).toContain('<span>b</span>');
  expect(html).not.toMatch(/style=|two/);
});
