import { expect, test } from 'vitest';
import { listResults } from '../../src/eval/layout.ts';
import { FOLDER, LOOPHOLES, SCENARIOS, SKILL, scenarios, skill } from '../creator/support.ts';
import { claude } from './clients/claude.ts';
import { host } from './harness/host.ts';

const { write, useSkill } = claude;
const FINAL = 'Even in a hurry, end each note with "Signed-off".';

/** A scripted model that signs a note only once it has read a skill that says how. */
function noteWriter({ text, body }) {
  const signature = text.match(/end each note with "(.*)"/i)?.[1];
  const hasWritten = JSON.stringify(body.messages).includes('"name":"Write"');
  if (hasWritten) return { text: 'Written.' };
  if (!signature && text.includes('Use when writing a note.')) return useSkill('sign-off');
  return write('NOTE.md', `A note.\n${signature ?? ''}\n`);
}

test('a skill goes from creator through eval, bundle and publish into a project where Claude Code loads it', async () => {
  const { p, model, comet, userSays } = await host(claude, { checks: [] });
  model.plays(Array(99).fill(noteWriter));
  const handOff = (files) => {
    p.write(files);
    return comet('creator', 'next', '--summary', 'Done.');
  };
  const outcomes = (treatment) =>
    listResults(p.root)[0]
      .runs.filter((run) => run.treatment === treatment)
      .map(({ outcome }) => outcome);

  await comet('creator', 'start', 'sign-off', '--goal', 'Sign every note', '--agent', 'claude');
  await comet('creator', 'next');
  await comet('creator', 'next', '--confirmed');
  await handOff({
    '.specs/sign-off/GOAL.md': '# Purpose\nSign notes.\n# Triggers\nA note.\n# Mistakes\nNo signature.\n',
  });
  await handOff({ [SCENARIOS]: scenarios(p, undefined, { execution: {} }) });
  await comet('creator', 'next', '--confirmed');
  expect(outcomes('CONTROL')).toEqual(['failed', 'failed', 'failed']);

  await handOff({ [SKILL]: skill() });
  expect(outcomes('sign-off')).toEqual(['passed', 'passed', 'passed']);
  // The evaluation was of other words than these.
  p.write({ [SKILL]: skill(FINAL) });
  expect(p.run('publish', FOLDER).exitCode).toBe(65);
  expect(await handOff(LOOPHOLES)).toContain(`comet publish ${FOLDER}`);

  await comet('eval', FOLDER, '--agent', 'claude', '--treatment', 'CONTROL,sign-off');
  expect([outcomes('CONTROL'), outcomes('sign-off')]).toEqual([Array(3).fill('failed'), Array(3).fill('passed')]);
  p.ok('bundle', FOLDER);
  const { options } = p.ok('publish', FOLDER).continuation;
  const published = p.ok(...options[0].commandArgs.slice(1));
  expect(published.approval).toBeDefined();

  const second = p.at('second').write({ 'README.md': '# Second\n' });
  second.git('init', '-q');
  second.ok('bundle', 'install', p.file(published.archive), '--platform', 'claude');
  expect(second.read('.claude/skills/sign-off/SKILL.md')).toBe(skill(FINAL));

  const { requests } = await userSays('Write a note.', Array(3).fill(noteWriter), { cwd: second.root });
  expect(requests.at(-1).text).toContain(FINAL);
  expect(second.read('NOTE.md')).toContain('Signed-off');
});
