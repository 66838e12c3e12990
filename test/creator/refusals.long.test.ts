import { expect, test } from 'vitest';
import { at } from '../protocol/support.ts';
import { project } from '../support/project.ts';
import {
  asked,
  confirm,
  handOff,
  inGreen,
  inRed,
  PROMPTS,
  runs,
  SCENARIOS,
  SKILL,
  said,
  scenarios,
  skill,
} from './support.ts';

const failures = (p) => p.state('.specs/sign-off/comet-state.yaml').loop.failed_iteration_count;

test('a bad name or agent starts nothing, and another change is not a skill', () => {
  const p = project();
  expect(p.run('creator', 'start', 'Sign Off').codes).toEqual(['name-invalid']);
  expect(p.run('creator', 'start', 'comet-any').codes).toEqual(['creator-name-taken']);
  expect(p.run('creator', 'start', 'sign-off', '--agent', 'x; true').exitCode).toBe(64);
  expect(p.exists('.specs')).toBe(false);
  p.ok('new', 'greeting');
  for (const view of ['status', 'next']) expect(p.run('creator', view).codes).toEqual(['creator-not-a-skill']);
  expect(p.ok('creator', 'list').skills).toEqual([]);
});

test('scenarios must be three, different, about this skill and inside it', () => {
  const p = inRed();
  expect(handOff(p).codes).toEqual(['protocol-artifact-missing']);
  const text = scenarios(p, [PROMPTS[0], PROMPTS[0], PROMPTS[1]], { skill: { name: 'sign-off', source: '../../..' } });
  const refused = said(
    handOff(p.write({ [SCENARIOS]: text.replace('"prompt"', '"workspace":"../../../src","prompt"') })),
  );
  expect(refused).toMatch(/this has 2\..*with no source.*src is outside/s);
  expect(runs(p)).toBe('');
});

test('nothing runs when the user says no, whoever calls the check', () => {
  const p = asked();
  p.ok('creator', 'check', 'sign-off', '--agent', 'command');
  expect(at(p.ok('creator', 'next', '--choose', 'reject'))).toBe('red work-red');
  expect(runs(p)).toBe('');
});

test('scenarios that an agent passes without the skill are not red', () => {
  const p = inRed();
  handOff(p.write({ [SCENARIOS]: scenarios(p, PROMPTS.with(0, 'End the note with Signed-off.')) }));
  const result = confirm(p);
  expect(at(result)).toBe('red work-red');
  expect(said(result)).toMatch(/note-1: 1 of 1 runs passed.*2 of the scenarios failed/s);
  expect(p.refusal(SKILL)).not.toBeNull();
});

test('an agent that cannot be reached is neither red nor a failure', () => {
  const p = asked().write({ '../offline': '' });
  const result = confirm(p);
  expect([result.change.phase, ...result.codes]).toEqual(['baseline', 'protocol-inconclusive']);
  expect(said(result)).toContain('The model cannot be reached.');
  expect(p.refusal(SKILL)).not.toBeNull();
  expect(failures(p)).toBe(0);
  p.remove('../offline');
  expect(p.ok('creator', 'next').change.phase).toBe('green');
});

test('a skill that fails the lint costs no run, and one that does not help stays in green', () => {
  const p = inGreen();
  expect(said(handOff(p.write({ [SKILL]: skill('See [the rules](references/rules.md).') })))).toContain(
    'leads to no file',
  );
  expect(runs(p)).toBe('---');
  const result = handOff(p.write({ [SKILL]: skill('Be careful.') }));
  expect(at(result)).toBe('green work-green');
  expect(said(result)).toContain('note-1: 0 of 1 runs passed');
  expect(result.continuation.instructions).not.toContain('compare');
  const excused = p.run('creator', 'next', '--summary', 'It failed before too.', '--choose', 'compare');
  expect(excused.codes).toEqual(['check-failed', 'base-unknown']);
});

test('scenarios that change after red go through red again, even if the edit is kept', () => {
  const p = inGreen();
  expect(p.refusal('.specs/sign-off/artifacts/red.json')).not.toBeNull();
  p.write({ [SKILL]: skill('Be careful.') }).edit(SCENARIOS, /Signed-off/g, 'Done');
  expect(handOff(p).continuation.action).toBe('confirm-stray-writes');
  confirm(p);
  expect(said(handOff(p))).toContain('not the scenarios that Comet saw fail');
  expect(runs(p)).toBe('---');

  p.ok('creator', 'next', '--choose', 'back-to-red', '--note', 'They were too hard.');
  handOff(p);
  expect(said(confirm(p))).toContain('0 of the scenarios failed');
  expect(runs(p)).toBe('------');
});
