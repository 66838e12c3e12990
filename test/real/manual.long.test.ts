import { describe, expect, test } from 'vitest';
import { parseResults } from '../../src/documents/judgements.ts';
import { classicProject, DELTA } from '../support/classic.ts';
import { BRIEF, GOOD_SOURCE, IN_CLAUDE, project } from '../support/project.ts';

const SOURCE = 'src/greet.js';
const MANUAL = `${BRIEF}- [manual] Run the app on a phone: the greeting fits on one line.\n- 【人工】It sounds friendly.\n`;
const results = ({ acceptance }) => acceptance.map(({ result }) => result);

function asked(p = project()) {
  expect(p.built(MANUAL).handOff().continuation.action).toBe('judge-manual');
  return p;
}

test('a day with a manual step: a failure blocks, and the report says who vouched for what', () => {
  const p = asked();
  expect(p.packets()[0].acceptance.map(({ id }) => id)).toEqual(['A1', 'A2']);
  expect(p.ok('status').continuation.instructions).toContain('A3 [manual] Run the app on a phone');
  expect(p.run('archive', 'greeting').exitCode).toBe(65);

  const failed = p.run('next', '--choose', 'judge', '--results', 'A3=fail: it wraps; twice, even; A4=pass');
  expect(failed.continuation).toMatchObject({
    action: 'repair',
    instructions: expect.stringContaining('A3 failed: it wraps; twice, even\n'),
  });
  expect(p.handOff().codes).toEqual(['unchanged-since-failure']);

  expect(p.write({ [SOURCE]: 'broken(\n' }).handOff().codes).toContain('check-failed');
  expect(p.write({ [SOURCE]: `${GOOD_SOURCE}\n` }).handOff().continuation.action).toBe('judge-manual');
  const done = p.ok('next', '--results', 'a3=passed, A4=waive: no speaker here');
  expect([done.change.status, ...results(done)]).toEqual(['done', 'passed', 'passed', 'passed', 'waived']);
  const report = p.read(done.artifacts.reportPath);
  expect(report).toMatch(
    /\| A2 \|.*\| passed \|[\s\S]*\| A3 \|.*\| passed \(by the user\) \|.*\n.*\| waived \(by the user\) \| no speaker here/,
  );
  expect(report).toContain('A3: it wraps');
  expect(done.summary).toMatch(/Items passed: 3/);
  expect(p.text('status', 'greeting').stdout).toContain('A4 is waived');
});

test("the user's word is bound to the files", () => {
  const p = asked(project({ config: { native: { archive_confirmation: 'required' } } }));
  expect(p.ok('next', '--choose', 'pass').continuation.action).toBe('confirm-archive');
  const again = p.write({ [SOURCE]: `${GOOD_SOURCE}\n` }).handOff();
  expect([again.continuation.action, ...results(again)]).toEqual([
    'judge-manual',
    'passed',
    'passed',
    'blocked',
    'blocked',
  ]);
});

test('an agent cannot answer in the turn in which it asked', () => {
  const p = project().built(MANUAL);
  p.userSays();
  p.handOff(IN_CLAUDE);
  expect(p.run('next', '--choose', 'pass', IN_CLAUDE).codes).toEqual(['approval-needs-turn']);
  p.userSays();
  expect(p.ok('next', '--choose', 'pass', IN_CLAUDE).change.status).toBe('done');
});

test('an answer that is incomplete or unclear changes nothing', () => {
  const p = asked();
  const state = p.state();
  for (const typed of [
    'A3=pass',
    'A3=pass; A4=fail',
    'A3=pass; A4=pass; A9=fail: x',
    'A1=waive; A3=pass; A4=pass',
    'fine',
  ])
    expect(p.run('next', '--results', typed).exitCode, typed).toBe(64);
  expect(p.run('next', '--choose', 'pass', '--results', 'A3=fail: x').exitCode).toBe(64);
  expect(p.state()).toEqual(state);
});

test('nobody is asked to try a change that the Verifier has failed', () => {
  const failed = project()
    .built(MANUAL)
    .verifierWill({ results: { A1: 'failed' } })
    .handOff();
  expect([failed.continuation.action, ...results(failed)]).toEqual([
    'repair',
    'failed',
    'passed',
    'pending',
    'pending',
  ]);
});

test('a blocked item becomes manual at no cost', () => {
  const p = project()
    .built()
    .verifierWill({ results: { A2: 'blocked' } });
  expect(p.handOff().continuation.instructions).toContain('scripted blocked');
  const { change, artifacts } = p.ok('next', '--choose', 'pass');
  expect([change.status, p.packets().length]).toEqual(['done', 1]);
  expect(p.state(artifacts.statePath)).toMatchObject({
    loop: { failed_iteration_count: 0 },
    acceptance: [{}, { by: 'user' }],
  });
});

test('a scenario can be manual in Classic', () => {
  const p = classicProject().opened('tweak').edit(DELTA, 'By name works', '[manual] By name works');
  p.ok('next');
  p.write({ [SOURCE]: GOOD_SOURCE }).edit('docs/openspec/changes/greeting/tasks.md', '[ ]', '[x]');
  expect(p.handOff().continuation.action).toBe('judge-manual');
  expect(p.ok('next', '--choose', 'pass').continuation.action).toBe('confirm-archive');
});

describe('a pass that the user rejects', () => {
  test('tells the agent why, and the same files get no second roll', () => {
    const p = project().passed();
    const { continuation } = p.ok('next', '--choose', 'revise-implementation', '--note', 'Too formal.');
    expect(continuation.instructions).toContain('The user rejected the pass: Too formal.');
    expect(p.handOff().codes).toEqual(['unchanged-since-failure']);
    expect(p.write({ [SOURCE]: `${GOOD_SOURCE}\n` }).handOff().continuation.action).toBe('confirm-archive');
  });
});

test.each([
  [
    'A2=pass;A3=fail:cut off；A4＝豁免',
    [
      ['A2', 'passed', ''],
      ['A3', 'failed', 'cut off'],
      ['A4', 'waived', ''],
    ],
  ],
  ['A1 = FAILED： x=1; y=passable', [['A1', 'failed', 'x=1; y=passable']]],
  ['A1=pass; A1=fail: x', undefined],
  ['all A1=pass', undefined],
  ['A1=pass; A2=ok', undefined],
])('results %j', (text, expected) => {
  const parsed = parseResults(text);
  expect(Array.isArray(parsed) ? parsed.map(Object.values) : undefined).toEqual(expected);
});
