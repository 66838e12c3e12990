import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { listResults } from '../../src/eval/layout.ts';
import { agentWrites, at } from '../protocol/support.ts';
import { project } from '../support/project.ts';
import {
  asked,
  FOLDER,
  handOff,
  inGreen,
  inRed,
  LOOPHOLES,
  runs,
  SCENARIOS,
  SKILL,
  scenarios,
  skill,
} from './support.ts';

test.each([
  ['en', /3 now without the skill, then 3 for each version.* 9 in all/],
  ['zh-CN', /不带技能运行 3 次.*共 9 次/],
])('a skill goes through red, green and refactor in %s, for the runs that were announced', (language, cost) => {
  const p = inRed({ language });
  expect(p.refusal(SKILL)).toContain('skills/sign-off/comet');
  const question = handOff(agentWrites(p, { [SCENARIOS]: scenarios(p) })).continuation;
  expect(question.instructions).toMatch(cost);
  expect(question.instructions).toContain('agent.cjs');
  expect(runs(p)).toBe('');

  const green = p.text(...question.options[0].commandArgs.slice(1)).stdout;
  expect(runs(p)).toBe('---');
  const transcripts = green.match(/\.comet\/eval\/\S+/)[0];
  expect(p.read(`${transcripts}/${fs.readdirSync(p.file(transcripts))[0]}`)).toContain('no time to sign');
  expect(p.refusal(SCENARIOS)).not.toBeNull();
  expect(at(handOff(agentWrites(p, { [SKILL]: skill() })))).toBe('refactor work-refactor');

  agentWrites(p, { ...LOOPHOLES, [SKILL]: skill('Even in a hurry, end with "Signed-off".') });
  const end = p.text('creator', 'next', '--summary', 'Answered the excuse.').stdout;
  expect(end).toMatch(/comet bundle skills\/sign-off\n.*comet publish skills\/sign-off/);
  expect(runs(p)).toBe('---SSSSSS');
  expect(p.ok('publish', FOLDER, '--dry-run').evaluations).toMatchObject([{ skill: 'sign-off', passed: 3, runs: 3 }]);
  expect(p.ok('creator', 'list').skills).toEqual([
    { name: 'sign-off', folder: FOLDER, phase: 'archive', status: 'done' },
  ]);
  expect(p.ok('creator', 'status', 'sign-off').skill.ready).toBe(true);
});

test('content that has been evaluated is not evaluated again', () => {
  const p = inGreen();
  handOff(p.write({ [SKILL]: skill() }));
  expect(handOff(p.write({ ...LOOPHOLES, [SKILL]: skill('Be brief.') })).codes).toEqual(['check-failed']);
  expect(handOff(p.write({ [SKILL]: skill() })).change.status).toBe('done');
  expect(runs(p)).toBe('---SSSSSS');
});

test('after a kill, only the unfinished run is made', async () => {
  const p = asked().write({ '../slow': '' });
  const { child, done } = p.start('creator', 'next', '--confirmed');
  await vi.waitFor(
    () => expect([p.exists('../stalled'), listResults(p.root)[0]?.runs.length]).toEqual([true, 2]),
    20_000,
  );
  child.kill('SIGKILL');
  await done;
  p.remove('../slow');

  expect(p.ok('creator', 'status').change.phase).toBe('baseline');
  await vi.waitFor(() => expect(p.run('creator', 'next').change.phase).toBe('green'), {
    timeout: 20_000,
    interval: 1000,
  });
  expect(runs(p)).toBe('---');
});

test('a clone goes on from green without running red again', () => {
  const p = inGreen().commit();
  p.git('clone', '-q', '.', '../clone');
  const clone = p.at('clone');
  expect(at(clone.ok('creator', 'next'))).toBe('green work-green');
  expect(at(handOff(clone.write({ [SKILL]: skill() })))).toBe('refactor work-refactor');
  expect(runs(p)).toBe('---SSS');
});

test('the bare command explains itself, outside a project too', () => {
  expect(project({ init: false, git: false }).text('creator').stdout).toMatch(
    /red .*green .*refactor .*creator start/s,
  );
});
