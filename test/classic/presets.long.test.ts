import { expect, test } from 'vitest';
import { BY_NAME, CANONICAL, classicProject, DELTA, FOLDER, TASKS } from '../support/classic.ts';

const FIVE_FILES = Object.fromEntries(['a', 'b', 'c', 'd'].map((name) => [`src/${name}.js`, '']));

test('a hotfix stands on its checks, and the user has the last word', () => {
  const p = classicProject().fixing().done();
  const { instructions, action } = p
    .edit('test/greet.test.js', "assert.equal(greet(), 'Hello');", '')
    .handOff().continuation;

  expect(action).toBe('confirm-archive');
  expect(instructions).toMatch(/No Verifier has judged[\s\S]*Check test \[passed\][\s\S]*assertion lines removed/);
  expect(p.packets()).toEqual([]);
  expect(p.read(p.ok('next', '--confirmed').artifacts.reportPath)).toMatch(/checks-only[\s\S]*Code review: skipped/);
});

test('a hotfix must state its root cause', () => {
  const p = classicProject().opened('hotfix', {
    [`${FOLDER}/proposal.md`]: '## Why\n\nBroken.\n\n## Root cause\n\nTBD\n',
  });
  expect(p.run('next').findings).toMatchObject([{ code: 'root-cause-missing', line: 5 }]);
  p.write({ [`${FOLDER}/proposal.md`]: '## Why\n\nBroken.\n\n**Root cause**\n\nA typo.\n' });
  expect(p.run('next').findings).toMatchObject([{ code: 'heading-bold', line: 5 }, { code: 'root-cause-missing' }]);
});

test("a preset asks first when source was written early, or a command is not the config's", () => {
  expect(classicProject().opened('hotfix', { 'src/early.js': '' }).ok('next').continuation.action).toBe('confirm-open');
  const p = classicProject().fixing();
  p.write({ [TASKS]: '- [x] Fix it. test: `echo x > ../ran`\n' });
  expect(p.handOff().continuation.instructions).toContain('echo x');
  expect(p.exists('../ran')).toBe(false);
});

test('a failing check stops a hotfix', () => {
  const p = classicProject().fixing();
  expect(p.edit(TASKS, '[ ]', '[x]').handOff().codes).toEqual(['check-failed']);
  expect(p.run('archive', 'greeting', '--confirmed').exitCode).toBe(65);
});

test('an optional check is skipped when it cannot run or its inputs are untouched, and blocks when it fails', () => {
  const optional = (id, run, inputs) => ({ id, run, inputs, optional: true });
  const checks = [
    optional('audit', 'echo getaddrinfo ENOTFOUND; exit 1'),
    optional('untouched', 'exit 1', ['test']),
    optional('real', 'exit 1', ['src']),
  ];
  const p = classicProject({ config: { checks } }).fixing().done();
  const { findings, artifacts } = p.handOff();
  expect(findings).toMatchObject([{ message: expect.stringContaining('Check real failed') }]);
  expect(p.read(artifacts.reportPath)).toContain('Dependency audit: audit skipped');
});

test('a tweak merges its delta, and a new capability makes Comet ask', () => {
  const purpose = '## Purpose\n\nHow the app learns and uses the names of the people whom it greets.\n\n';
  const p = classicProject().opened('tweak', {
    [`${FOLDER}/specs/names/spec.md`]: `${purpose}## ADDED Requirements\n\n${BY_NAME}`,
  });
  expect(p.ok('next').continuation).toMatchObject({
    action: 'confirm-escalation',
    instructions: expect.stringContaining('names'),
  });
  p.ok('next', '--choose', 'continue');
  expect(p.done().handOff().continuation.action).toBe('confirm-archive');
  p.ok('next', '--confirmed');
  expect(p.read(CANONICAL)).toContain(BY_NAME);
  expect(p.read('docs/openspec/specs/names/spec.md')).toContain(BY_NAME);
});

test('Comet counts the files, and escalating keeps all work', () => {
  const p = classicProject().fixing().done();
  expect(p.write(FIVE_FILES).handOff().continuation.instructions).toContain('5 files');
  const { change, artifacts } = p.ok('next', '--choose', 'escalate');

  expect(change.phase).toBe('design');
  expect(p.flat()).toMatchObject({ workflow: 'full', classic_profile: 'full', build_mode: null, verify_mode: null });
  p.edit(artifacts.designDocPath, '## Approach', '## Approach\n\nFive files.').write({
    [artifacts.planPath]: 'As built.',
  });
  expect(p.ok('next').continuation.instructions).not.toContain('Protected');
  p.ok('next', '--confirmed');
  expect(p.handOff().continuation.action).toBe('confirm-archive');
  expect(p.packets()[0].scope).toHaveLength(5);
});

test('status lists an OpenSpec change that Comet does not manage, and one command adopts it, in the legacy layout too', () => {
  const files = { 'openspec/changes/theirs/proposal.md': 'Theirs.\n' };
  const p = classicProject({ files, config: { classic: { artifact_layout: 'legacy' } } });
  expect(p.ok('status').unmanagedOpenSpec).toMatchObject([{ name: 'theirs' }]);
  p.ok(
    ...p
      .text('status')
      .stdout.match(/comet (new theirs.*)/)[1]
      .split(' '),
  );
  expect(p.ok('status')).toMatchObject({
    unmanagedOpenSpec: [],
    workflows: { classic: { changes: [{ name: 'theirs', phase: 'open' }] } },
  });
  expect(p.read('openspec/changes/theirs/proposal.md')).toBe('Theirs.\n');
});

test('an escalated preset needs no design.md beside its design document', () => {
  const p = classicProject().opened('hotfix');
  p.remove(`${FOLDER}/design.md`);
  p.ok('next');
  p.done().write(FIVE_FILES).handOff();
  p.edit(p.ok('next', '--choose', 'escalate').artifacts.designDocPath, '## Approach', '## Approach\n\nFive files.');
  expect(p.ok('next').continuation.action).toBe('confirm-design');
});

test('a spec that nobody confirmed is shown at archive, with any task that vanished', () => {
  const p = classicProject()
    .fixing('tweak', { [TASKS]: '- [ ] Edit src/greet.js\n- [ ] Migrate\n' })
    .done();
  p.edit(TASKS, '- [x] Migrate\n', '').edit(DELTA, 'is Ada', 'is Grace');
  expect(p.handOff().continuation.instructions).toMatch(/1 added[\s\S]*is Grace[\s\S]*agreed: Migrate/);
});

test('once the user has confirmed a preset, its requirements change only with them; a worktree is not offered over edits', () => {
  const p = classicProject().opened('tweak', {
    [TASKS]: '- [x] a1\n- [x] b1\n- [x] c1\n- [x] d1\n',
    'src/early.js': '',
  });
  expect(p.ok('next').continuation.options.map(({ id }) => id)).toEqual([
    'confirm',
    'confirm-branch',
    'confirm-without-edits',
  ]);
  p.ok('next', '--confirmed');
  expect(p.edit(DELTA, 'is Ada', 'is Grace').handOff().continuation.action).toBe('reconfirm-shape');
});

test('choosing to change the requirements opens the proposal', () => {
  const p = classicProject().fixing('hotfix', { [TASKS]: '- [x] Fix it. Test: `test/greet.test.js`\n' });
  expect(p.handOff().findings).toMatchObject([{ message: expect.stringContaining('Check test failed') }]);
  expect(p.ok('next', '--choose', 'revise-requirements').continuation.action).toBe('revise-requirements');
  expect(p.refusal(`${FOLDER}/proposal.md`)).toBeNull();
  expect(
    p.edit(`${FOLDER}/proposal.md`, 'Use the name', 'Drop the name').ok('next').continuation.instructions,
  ).toContain('proposal.md');
});

test('a plan that archiving could not mark without harm is refused', () => {
  const p = classicProject().fixing().done();
  const { planPath } = p.artifacts();
  expect(p.write({ [planPath]: Buffer.from('caf\xe9', 'latin1') }).handOff().codes).toEqual(['not-utf8']);
  expect(p.write({ [planPath]: '---\na: [\n---\nSteps.\n' }).handOff().codes).toEqual(['yaml-invalid']);
});
