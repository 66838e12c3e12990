import fs from 'node:fs';
import { expect, test } from 'vitest';
import { GOOD_SOURCE } from '../support/project.ts';
import { FOLDER, flowProject, NOTES, review, WORK } from './support.ts';

// The ways round a gate that a workflow of this kind tends to leave open.

test('each change has its own progress', () => {
  const f = flowProject().designing();
  f.ok('new', 'other', '--workflow', 'flow', '--isolation', 'current');
  const phases = f.ok('status').workflows.flow.changes.map(({ name, phase }) => `${name} ${phase}`);
  expect(phases).toEqual(['greeting design', 'other open']);
});

test('a finding under any heading needs a disposition', () => {
  const f = flowProject().reviewing();
  f.document('REVIEW.md', review('None', '\n## Other notes\n\n- **Injection**: the name reaches a shell.\n'));
  expect(f.handOver().findings).toMatchObject([{ code: 'flow-undisposed', line: 9 }]);
});

test('a failed UAT blocks, and neither editing nor deleting the file lifts that', () => {
  const f = flowProject()
    .verified()
    .document('UAT.md', '# UAT\n\n## AC-1 · A name\n\n- **结果**: ❌ 失败，名字被截断\n');
  const failed = f.next('--choose', 'confirm');
  expect([failed.exitCode, failed.change.phase, failed.codes]).toEqual([65, 'execute', ['item-failed']]);
  f.remove(`${FOLDER}/UAT.md`);
  expect(f.out()).toEqual(['repair-2']);
  expect(f.finish('repair-2', { 'src/greet.js': `${GOOD_SOURCE}// whole\n` }).continuation.action).toBe('judge-manual');
  expect(f.next('--choose', 'pass').continuation.action).toBe('confirm-archive');
});

test('the fourth failure stops for the user, and repeating the command does not get past it', () => {
  const f = flowProject()
    .reviewing()
    .verifierWill({ results: { 'AC-1': 'failed' } });
  let last = f.handOver();
  for (const round of [1, 2, 3]) {
    expect([last.exitCode, f.out()]).toEqual([65, [`repair-${round}`]]);
    last = f.finish(`repair-${round}`, { 'src/greet.js': `${GOOD_SOURCE}// ${round}\n` });
  }
  const actions = [last, f.next(), f.handOver()].map(({ continuation }) => continuation.action);
  expect(actions).toEqual(Array(3).fill('resolve-loop-stop'));
  expect(f.packets()).toHaveLength(4);
});

test('code that is broken after the pass is not archived', () => {
  const f = flowProject().verified().write({ 'src/greet.js': 'broken(' });
  const refused = f.next('--choose', 'confirm');
  expect([refused.exitCode, refused.change.phase, refused.continuation.action]).toEqual([
    65,
    'review',
    'confirm-takeover',
  ]);
  expect(f.run('archive', 'greeting').exitCode).toBe(65);
  f.next('--choose', 'confirm');
  expect(f.handOver().codes).toContain('check-failed');
  expect(f.exists('.specs/archive')).toBe(false);
});

test('the hook sees through sed, tee and links, and lets a quoted > pass', () => {
  const f = flowProject().designing();
  fs.symlinkSync(f.file('src/greet.js'), f.file(`${FOLDER}/UI-DESIGN.md`));
  const decisions = [
    "sed -i 's/a/b/' src/greet.js",
    'echo x | tee src/greet.js',
    `echo x > ${FOLDER}/UI-DESIGN.md`,
    'echo "a > src/greet.js"',
  ].map((command) => f.shellHook(command)?.permissionDecision);
  expect(decisions).toEqual(['deny', 'deny', 'deny', undefined]);
});

test("an interpreter's write is named at the gate", () => {
  const f = flowProject().designing().document('DESIGN.md').write({ 'src/greet.js': GOOD_SOURCE });
  expect(f.shellHook('python3 edit.py', 'PostToolUse').additionalContext).toContain('src/greet.js');
  expect(f.next().continuation.instructions).toContain('Protected files that changed: src/greet.js');
});

test('a broken state or config does not open the source', () => {
  const f = flowProject().designing().document('comet-state.yaml', '{{');
  expect(f.refusal('src/greet.js')).not.toBeNull();
  expect(f.write({ '.comet/config.yaml': '{{' }).refusal('src/greet.js')).not.toBeNull();
});

test('an invented commit, a blocked worker and a file outside the set leave the task open', () => {
  const f = flowProject().executing();
  expect(f.giveBack('T01', ...NOTES, '--commit', 'a'.repeat(40)).codes).toEqual(['return-no-commit']);
  f.work('T01', { ...WORK.T01, 'src/extra.js': '' });
  expect(f.giveBack('T01', ...NOTES).codes).toEqual(['return-outside']);
  f.giveBack('T01', '--blocked', 'No idea.');
  expect([f.out(), f.next().change.phase]).toEqual([['T01'], 'execute']);
});

test('ticking a task and writing its summary by hand does not finish it', () => {
  const f = flowProject().planning().document('TASK.md');
  f.edit(`${FOLDER}/TASK.md`, 'pending', 'done').edit(`${FOLDER}/TASK.md`, 'node test/greet.test.js', 'N/A');
  const out = f.document('T01-SUMMARY.md', '# SUMMARY: T01\n\nAll done.\n').next();
  expect([out.codes, out.tasks.map(({ id }) => id)]).toEqual([['task-claim-unearned'], ['T01']]);
});
