import { expect, test } from 'vitest';
import { GOOD_SOURCE } from '../support/project.ts';
import { DOCUMENTS, FLOW_STATE, FOLDER, flowProject } from './support.ts';

const SUMMARY =
  '# SUMMARY: T01\n\n## 做了什么\n\n加了名字。\n\n## 6 维自查\n\n没有重复。\n\n## 自检方法\n\nbrooks-review\n';

/** A change that was made without Comet, on its own branch, up to its review. */
function inherited(source = GOOD_SOURCE) {
  const f = flowProject();
  f.git('switch', '-qc', 'change/greeting');
  for (const name of Object.keys(DOCUMENTS)) f.document(name);
  return f
    .edit(`${FOLDER}/TASK.md`, 'pending', 'done')
    .document('T01-SUMMARY.md', SUMMARY)
    .write({ 'src/greet.js': source })
    .commit();
}

test('documents alone are listed, guard nothing, and are not written to', () => {
  const f = inherited();
  const before = f.contents(/^\.git\/|runtime/);
  expect(f.ok('status').workflows.flow.changes).toMatchObject([{ name: 'greeting', phase: 'open', unrecorded: true }]);
  expect(f.ok('status', 'greeting')).toMatchObject({
    documentsReach: 'execute',
    codes: Array(3).fill('flow-section-missing'),
  });
  expect(f.refusal('src/greet.js')).toBeNull();
  expect(f.contents(/^\.git\/|runtime/)).toEqual(before);
  expect(f.run('new', 'greeting', '--workflow', 'flow').codes).toEqual(['change-exists']);
});

test("flow-comet's active change governs at once", () => {
  const f = inherited().write({
    '.flow-comet/flow-comet-state.json': '{"activeChange": "greeting", "status": "running"}',
  });
  expect(f.refusal('src/greet.js')).toContain('greeting');
});

test('one answer takes such a change up, and its tasks and checks are earned again on the committed work', () => {
  const f = inherited();
  expect(f.run('next').continuation.instructions).toMatch(/AC-1.*Stack: Node.*Already modified.*src\/greet\.js/s);
  expect(f.next('--choose', 'confirm').change.phase).toBe('review');
  expect(f.handOver().continuation.action).toBe('confirm-archive');
  expect(f.read(`${FOLDER}/T01-SUMMARY.md`)).toMatch(/加了名字.*no return on record/s);
  expect(JSON.stringify(f.packets()[0].diff)).toContain('Hello, ${name}');
  f.next('--choose', 'confirm');
  expect(f.next('--choose', 'merge').continuation.disposition).toBe('done');
});

test('a task that is marked done and fails its check goes to a worker', () => {
  const out = inherited('module.exports = () => "Hi";\n').agree('confirm-scope');
  expect([out.change.phase, out.codes]).toEqual(['execute', ['task-claim-unearned']]);
});

test.each([
  ['deleted', (f) => f.remove(FLOW_STATE)],
  ['garbled', (f) => f.write({ [FLOW_STATE]: '<<<<<<< ours\n' })],
  ['advanced by hand', (f) => f.edit(FLOW_STATE, 'phase: design', 'phase: archive')],
])('a state that was %s corrects itself', (_how, damage) => {
  const f = flowProject().designing();
  damage(f);
  expect(f.ok('status', 'greeting').change.phase).toBe('design');
  expect(f.document('DESIGN.md').next().continuation.action).toBe('confirm-stack');
  expect(f.state(FLOW_STATE).phase).toBe('design');
});

test('with every record lost, the pass and the approvals are earned again', () => {
  const f = flowProject().verified();
  f.remove(FLOW_STATE);
  f.remove('.comet/runtime');
  expect(f.run('archive', 'greeting').exitCode).toBe(65);
  expect(f.agree('confirm-scope').change.phase).toBe('review');
  expect([f.handOver().continuation.action, f.packets().length]).toEqual(['confirm-archive', 2]);
});

test('with every record lost while a task is out, its earlier attempt is kept and the task starts again', () => {
  const f = flowProject().executing();
  f.work('T01', { 'src/greet.js': '// half done\n' });
  f.remove(FLOW_STATE);
  f.remove('.comet/runtime');
  const [moved] = f.agree('confirm-scope').findings;
  expect(f.read(`${moved.message.match(/\.worktrees\S+\d/)[0]}/src/greet.js`)).toBe('// half done\n');
  expect(f.finish('T01').change.phase).toBe('review');
});

test("a newer Comet's state is refused by name and left alone", () => {
  const f = flowProject().designing().edit(FLOW_STATE, 'flow.v1', 'flow.v9');
  expect(f.next().codes).toContain('schema-unknown');
  expect(f.read(FLOW_STATE)).toContain('flow.v9');
});

test('an archive of flow-kit is history', () => {
  const f = flowProject({ files: { '.specs/archive/2026-01-02-old/CHANGE.md': DOCUMENTS['CHANGE.md'] } });
  expect(f.ok('status', '--include-history').workflows.flow.changes).toMatchObject([{ name: 'old', archived: true }]);
  expect(f.ok('next', 'old').change.status).toBe('done');
  expect(f.git('status', '--porcelain')).toBe('');
});

test('in a project without Flow, .specs is source like any other', () => {
  const f = flowProject({ config: { workflows: ['native'] } }).confirmed();
  expect(f.refusal('.specs/greet.spec.js')).toBeNull();
});
