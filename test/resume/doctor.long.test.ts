import { expect, test } from 'vitest';
import { ageLocks, killedAt } from '../store/kills.ts';
import { classicProject } from '../support/classic.ts';
import { cloneOf, everything, follow } from '../support/clone.ts';
import { CHANGE, project, STATE } from '../support/project.ts';

const REPORT = `${CHANGE}/verification.md`;
const LOCAL = '.comet/runtime/native/changes/greeting';
const counted = { config: { checks: [{ id: 'counted', run: 'echo run >> ../runs' }] } };

function diagnosed(p, ...args) {
  const before = everything(p);
  const result = p.run('native', 'doctor', ...args);
  expect(everything(p)).toEqual(before);
  expect(result.exitCode).toBe(result.codes.length ? 65 : 0);
  return result;
}

test.each([
  ['report-missing', (p) => p.remove(REPORT)],
  ['report-outdated', (p) => p.edit(REPORT, 'passed', 'perfect')],
  ['runtime-state-lost', (p) => p.write({ [`${LOCAL}/state.json`]: '{"text' })],
  ['runtime-policy-lost', (p) => p.write({ '.comet/runtime/policy.json': '[]' })],
  ['runtime-selection-lost', (p) => p.write({ '.comet/current-change.json': '<<<' })],
  ['runtime-state-lost runtime-policy-lost', (p) => p.remove('.comet/runtime')],
])('finds and repairs %s, and reruns nothing', (codes, damage) => {
  const p = project(counted).passed();
  const [state, report] = [p.read(STATE), p.read(REPORT)];
  expect(diagnosed(p).healthy).toBe(true);
  damage(p);
  const found = diagnosed(p);
  expect(found.codes).toEqual(codes.split(' '));
  expect(p.ok(...found.continuation.commandArgs.slice(1)).repaired.map(({ code }) => code)).toEqual(found.codes);
  expect([p.read(STATE), p.read(REPORT)]).toEqual([state, report]);
  expect(follow(p, 'greeting')).toEqual(['confirm-archive']);
  expect([p.read('../runs'), p.packets().length]).toEqual(['run\n', 1]);
});

test("rebuilds an archived report when it is named, and keeps the edited one's bytes", () => {
  const p = project().built();
  const { reportPath } = p.handOff().artifacts;
  const report = p.read(reportPath);
  p.write({ [reportPath]: 'My notes.\r\n' });
  expect(diagnosed(p).codes).toEqual([]);
  expect(diagnosed(p, 'greeting').codes).toEqual(['report-outdated']);
  p.ok('doctor', 'greeting', '--repair');
  expect(p.read(reportPath)).toBe(report);
  expect(Object.values(p.contents())).toContain('My notes.\r\n');
});

test("rebuilds a Classic change's report", () => {
  const p = classicProject().fixing().done();
  const { reportPath } = p.handOff().artifacts;
  const report = p.read(reportPath);
  p.remove(reportPath);
  p.ok('doctor', '--repair');
  expect(p.read(reportPath)).toBe(report);
});

test("rebuilds the Verifier's packet", () => {
  const p = project({ config: { verifier: { runner: 'subagent' } } }).built();
  p.handOff();
  const [state, packet] = [p.read(STATE), p.read(`${LOCAL}/packet.md`)];
  p.write({ [`${LOCAL}/packet.md`]: '' });
  expect(diagnosed(p).codes).toEqual(['runtime-packet-lost']);
  p.ok('doctor', '--repair');
  expect([p.read(STATE), p.read(`${LOCAL}/packet.md`)]).toEqual([state, packet]);
});

test.each([
  ['state-edited', (c) => c.edit(STATE, 'goal_cycle: 1', 'goal_cycle: 2')],
  ['yaml-invalid', (c) => c.write({ [STATE]: 'a: [' })],
  ['resume-tree-differs', (c) => c.write({ 'src/greet.js': '' })],
])('repair does not vouch for a state with %s', (code, alter) => {
  const clone = cloneOf(project().passed());
  alter(clone).remove(REPORT);
  expect(clone.run('doctor', '--repair')).toMatchObject({ exitCode: 65, codes: [code] });
  expect([clone.exists(REPORT), clone.exists(`${LOCAL}/state.json`)]).toEqual([false, false]);
  expect(clone.run('next').codes).toContain(code);
});

test('repair does not vouch for an older state', () => {
  const p = project().built().commit();
  p.ok('pause');
  p.git('checkout', '--', STATE);
  expect(p.run('doctor', '--repair').codes).toEqual(['state-foreign']);
  expect(p.run('next').codes).toEqual(['state-foreign']);
});

test('an unfinished journal is left alone until it is repaired', () => {
  const p = project().confirmed();
  for (let count = 1; !p.exists('.comet/runtime/journal.json'); count++) {
    ageLocks(p);
    expect(p.text('root', 'move', 'x', { env: killedAt(p, { count }) }).signal).toBe('SIGKILL');
  }
  ageLocks(p);
  expect(diagnosed(p).codes).toEqual(['journal-unfinished']);
  const before = everything(p);
  expect(p.ok('resume-probe').rebuild).toMatchObject([{ code: 'journal-unfinished' }]);
  expect(everything(p)).toEqual(before);
  p.ok('doctor', '--repair');
  expect(p.ok('status').artifacts.changeDir).toBe('x/comet/changes/greeting');
}, 120_000);

test('finds changes that an edit of the config left behind, and the way back', () => {
  const p = project().confirmed();
  p.configure({ native: { artifact_root: 'elsewhere' } });
  expect(p.run('doctor', 'greeting').codes).toContain('changes-stranded');
  const found = diagnosed(p);
  expect(found.codes).toEqual(['changes-stranded']);
  p.ok(...found.continuation.commandArgs.slice(1));
  expect(p.ok('status').change.phase).toBe('build');
});

test('with several changes, repair selects none', () => {
  const p = project().shaped();
  p.ok('new', 'second');
  p.remove('.comet/current-change.json');
  expect(p.run('doctor', '--repair').codes).toEqual(['selection-needed']);
  expect(p.ok('native', 'select', 'second').change.name).toBe('second');
  expect(diagnosed(p).codes).toEqual([]);
});
