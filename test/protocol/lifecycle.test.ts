import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ci, onBranch } from '../ci/branch.ts';
import { cloneOf } from '../support/clone.ts';
import { at, done, FOLDER, holdsWord, started, withProtocol } from './support.ts';

const nodes = [
  { id: 'notes', artifacts: ['NOTES.md'] },
  { id: 'draft', writes: ['posts'], checks: [{ id: 'word', run: holdsWord('posts/a.md', 'good') }] },
];
const [COPY, STATE] = [`${FOLDER}/protocol.json`, `${FOLDER}/comet-state.yaml`];
const GOOD = { 'posts/a.md': 'good' };

function drafting() {
  const p = started({ nodes });
  expect(done(p.write({ [`${FOLDER}/NOTES.md`]: 'Some notes.' })).change.phase).toBe('draft');
  return p;
}

describe('a change keeps the protocol that it began with', () => {
  test('when the source is edited or removed', () => {
    const p = drafting().edit('.comet/protocols/own.yaml', '"posts"', '"src"');
    expect(p.refusal('src/greet.js')).not.toBeNull();
    p.remove('.comet/protocols');
    expect(done(p.write(GOOD)).change.status).toBe('done');
  });

  test('when its copy is edited, which is said and undone; reformatting is free', () => {
    const p = drafting();
    const original = p.read(COPY);
    expect(p.write({ [COPY]: JSON.stringify(JSON.parse(original)) }).ok('next').codes).toEqual([]);

    p.edit(COPY, '"posts"', '"src"');
    expect(p.refusal('src/greet.js')).not.toBeNull();
    expect(p.run('next').codes).toEqual(['protocol-copy-restored']);
    expect(p.read(COPY)).toBe(original);
    const [kept] = fs.readdirSync(p.file('.comet/runtime/replaced'));
    expect(p.read(`.comet/runtime/replaced/${kept}`)).toContain('"src"');
    expect(done(p.write(GOOD)).change.status).toBe('done');
  });

  test('in a clone whose copy is edited, where it can only be restored or cancelled', () => {
    const clone = cloneOf(drafting()).edit(COPY, '"posts"', '"src"');
    expect(clone.ok('status').continuation.action).toBe('restore-protocol');
    expect(clone.refusal('src/greet.js')).not.toBeNull();
    expect(clone.run('next').codes).toEqual(['protocol-copy-lost']);

    clone.git('checkout', '--', COPY);
    expect(at(clone.ok('next'))).toBe('draft work-draft');
    clone.remove(COPY);
    clone.remove('.comet/runtime');
    clone.run('cancel', 'job');
    expect(clone.ok('cancel', 'job', '--confirmed').change.status).toBe('done');
  });

  test('in CI, where an edited copy vouches for nothing', () => {
    const p = onBranch(drafting());
    const { protocolPath } = done(p.write(GOOD)).artifacts;
    expect(ci(p.commit()).exitCode).toBe(0);
    expect(ci(p.edit(protocolPath, '"posts"', '"."').commit()).exitCode).toBe(65);
  });
});

test('a clone with CRLF files resumes at the same node, guarded', () => {
  const clone = cloneOf(drafting(), { autocrlf: true });
  expect(clone.ok('status', 'job')).toMatchObject({ protocol: { name: 'own' }, change: { phase: 'draft' } });
  expect(clone.refusal('src/greet.js')).toContain('may write only posts');
  expect(done(clone.write(GOOD)).change.status).toBe('done');
});

test('a state file that was deleted, damaged or moved on by hand gains nothing', () => {
  const p = drafting();
  for (const damage of [() => p.remove(STATE), () => p.write({ [STATE]: '{' })]) {
    damage();
    expect(p.refusal('posts/a.md')).not.toBeNull();
    expect(at(p.ok('next', '--choose', 'restore'))).toBe('draft work-draft');
  }
  p.edit(STATE, 'phase: draft', 'phase: archive').run('next');
  expect(at(p.ok('next', '--choose', 'adopt'))).toBe('draft work-draft');
});

test("a clone's damaged state file does not turn the change into one of Flow's", () => {
  const clone = cloneOf(drafting()).write({ [STATE]: '{' });
  const advice = clone.run('next').findings.find(({ code }) => code === 'state-unrecoverable');
  expect(clone.read(STATE)).toBe('{');

  const pinned = clone.contents(/^(?!\.specs\/job\/.*protocol)/);
  clone.remove(STATE);
  clone.ok(...advice.message.match(/"comet (.+?)"/)[1].split(' '));
  expect(clone.state(STATE).fields.protocol).toBe(JSON.parse(Object.values(pinned)[0]).name);
  expect(clone.ok('next').continuation.action).toBe('confirm-shape');
});

test('pausing lifts the guard, and what was written meanwhile goes to the user', () => {
  const p = drafting();
  p.run('pause');
  p.ok('pause', '--confirmed');
  expect(p.refusal('src/greet.js')).toBeNull();
  expect(at(p.write({ 'src/greet.js': '' }).ok('next'))).toBe('draft confirm-stray-writes');
});

test('a reopened change walks the protocol again', () => {
  const p = drafting();
  const { changeDir } = done(p.write(GOOD)).artifacts;
  p.ok('reopen', 'job');
  expect(at(p.ok('next'))).toBe('notes work-notes');
  done(p);
  expect(done(p.write({ 'posts/a.md': 'good, and better' })).artifacts.changeDir).toBe(changeDir);
});

describe('comet new', () => {
  const other = JSON.stringify({ protocol: 1, name: 'other', nodes }, null, '\t');

  test.each([
    [['--workflow', 'team/other.json'], {}, 'other'],
    [['--workflow', 'other.json'], { cwd: 'team' }, 'other'],
    [['--workflow', 'flow'], { env: { FLOW_COMET_PROTOCOL: 'team/other.json' } }, 'other'],
    [['--protocol', 'own'], { env: { FLOW_COMET_PROTOCOL: 'team/other.json' } }, 'own'],
    [['--workflow', 'native'], { env: { FLOW_COMET_PROTOCOL: 'team/other.json' } }, undefined],
  ])('%j with %j follows %s', (args, extra, name) => {
    const p = withProtocol({ nodes }, { files: { 'team/other.json': other } });
    expect(p.ok('new', 'job', ...args, extra).protocol?.name).toBe(name);
  });

  test('takes an uncommitted protocol into a new worktree', () => {
    const p = withProtocol({ nodes }).write({ '.comet/protocols/other.json': other });
    const { workspace } = p.ok('new', 'job', '--workflow', 'other', '--isolation', 'worktree');
    expect(p.at(workspace.root).ok('status').protocol.name).toBe('other');
  });

  test('refuses a protocol that is unknown, outside the project, too large or invalid, and writes nothing', () => {
    const p = withProtocol({ nodes: [{ id: 'a', skills: ['absent'] }] });
    p.write({ '../outside.json': other, 'big.yaml': `#${'x'.repeat(2 ** 21)}` });
    fs.symlinkSync(p.file('../outside.json'), p.file('link.json'));
    const refused = (workflow) => p.run('new', 'job', '--workflow', workflow);

    expect(refused('nope').findings[0].message).toMatch(/native.*own/);
    expect(
      ['nope.yaml', '../outside.json', 'link.json', 'big.yaml', 'own'].flatMap((each) => refused(each).codes),
    ).toEqual(['protocol-missing', 'protocol-outside', 'protocol-outside', 'file-too-large', 'protocol-skill-missing']);
    expect(p.exists('.specs')).toBe(false);
  });
});

test("comet protocol lists, validates and draws, and finds the project's, the user's and plugins' skills", () => {
  const skill = (description) => `---\nname: x\ndescription: ${description}\n---\nBody\n`;
  const skills = ['ours', 'mine', 'kit:plan', 'plan'];
  const p = withProtocol({ goal: 'A goal', nodes: [{ id: 'a', skills }] });
  p.write({
    '.comet/protocols/broken.yml': 'protocol: 1\nname: broken\nnodes:\n  - id: a\n    colour: red\n',
    '.agents/skills/ours/SKILL.md': skill('Of the project'),
    '../home/.claude/skills/mine/SKILL.md': skill('[unclosed'),
    '../kit/skills/plan/SKILL.md': skill('Plans'),
    '../home/.claude/plugins/installed_plugins.json': JSON.stringify({
      plugins: { 'kit@market': [{ installPath: p.file('../kit') }] },
    }),
  });

  expect(p.ok('protocol', 'skills').skills.filter(({ name }) => skills.includes(name))).toEqual([
    { name: 'kit:plan', description: 'Plans', scope: 'plugin' },
    { name: 'mine', description: '', scope: 'user' },
    { name: 'ours', description: 'Of the project', scope: 'project' },
  ]);
  expect(p.text('protocol', 'list').stdout).toMatch(/broken: invalid.*\nown: A goal\n$/);
  expect(p.ok('protocol', 'validate', 'own').continuation.commandArgs).toContain('own');
  expect(p.text('protocol', 'validate', 'broken')).toMatchObject({
    status: 65,
    stderr: expect.stringContaining('.comet/protocols/broken.yml:5: "nodes.0.colour" is not a known key'),
  });
  expect(p.text('protocol', 'graph', 'own').stdout).toMatch(/^flowchart TD\n/);
});
