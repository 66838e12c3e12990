import path from 'node:path';
import { expect } from 'vitest';
import { agentWrites } from '../protocol/support.ts';
import { project } from '../support/project.ts';

export const FOLDER = 'skills/sign-off';
export const SKILL = `${FOLDER}/SKILL.md`;
export const SCENARIOS = `${FOLDER}/comet/eval.yaml`;
export const PROMPTS = [
  'Write the note, quickly.',
  'Write the note; it is late.',
  'Write the note; the boss is waiting.',
];
const GOAL = '# Purpose\nSign notes.\n# Triggers\nAny note.\n# Mistakes\nIt does not sign.\n';
export const LOOPHOLES = { '.specs/sign-off/REFACTOR.md': '# Loopholes\nIt pleaded a lack of time.\n' };

export const skill = (body = 'End each note with "Signed-off".') =>
  `---\nname: sign-off\ndescription: Use when writing a note.\n---\n${body}\n`;

export function scenarios(p, prompts = PROMPTS, more = {}) {
  return JSON.stringify({
    apiVersion: 'comet.eval/v1alpha1',
    kind: 'SkillEvalManifest',
    metadata: { name: 'sign-off' },
    skill: { name: 'sign-off' },
    execution: { command: ['node', path.join(import.meta.dirname, 'agent.cjs'), p.box] },
    evaluation: {
      count: 1,
      baselineTreatments: [],
      tasks: prompts.map((prompt, index) => ({
        name: `note-${index + 1}`,
        prompt,
        expect: { contains: { 'NOTE.md': ['Signed-off'] } },
      })),
    },
    ...more,
  });
}

/** The scripted agent's runs so far: "-" without the skill and "S" with it. */
export const runs = (p) => (p.exists('../runs.log') ? p.read('../runs.log') : '');
export const handOff = (p) => p.run('creator', 'next', '--summary', 'Done.');
export const confirm = (p) => p.run('creator', 'next', '--confirmed');
export const said = ({ findings }) => findings.map(({ message }) => message).join('\n');

export function inRed(options = {}) {
  const p = project({ config: { checks: [] }, ...options });
  return p.replayed('red', () => {
    p.ok('creator', 'start', 'sign-off', '--goal', 'Sign every note', '--agent', 'command');
    p.ok('creator', 'next');
    expect(confirm(p).continuation.instructions).toContain('Sign every note');
    expect(handOff(agentWrites(p, { '.specs/sign-off/GOAL.md': GOAL })).change.phase).toBe('red');
  });
}

export function asked(p = inRed()) {
  expect(handOff(p.write({ [SCENARIOS]: scenarios(p) })).change.status).toBe('await-user');
  return p;
}

export function inGreen() {
  const p = asked();
  expect(confirm(p).change.phase).toBe('green');
  return p;
}
