import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { listResults } from '../../src/eval/layout.ts';
import { REPOSITORY } from '../support/project.ts';
import { claude } from './clients/claude.ts';
import { codex, subagent } from './clients/codex.ts';
import { CAN_SANDBOX_CLAUDE, host } from './harness/host.ts';
import { install } from './harness/install.ts';
import { asTokens, totalTokens } from './harness/model.ts';
import { packetIn, passing } from './harness/verdict.ts';

const skillWith = (task = {}) => ({
  'skills/sign-off/SKILL.md': '---\nname: sign-off\ndescription: Use for a note.\n---\nEnd a note with "Signed-off".\n',
  'skills/sign-off/comet/eval.yaml': JSON.stringify({
    apiVersion: 'comet.eval/v1alpha1',
    kind: 'SkillEvalManifest',
    metadata: { name: 'sign-off' },
    skill: { name: 'sign-off' },
    evaluation: {
      count: 1,
      tasks: [{ name: 'note', prompt: 'Write NOTE.md.', expect: { contains: { 'NOTE.md': ['Signed-off'] } }, ...task }],
    },
  }),
});
const listsSkill = ({ text }) => text.includes('sign-off');

const CHANGE = 'docs/comet/changes/slugs';
const SOLUTION = path.join(REPOSITORY, 'content/eval/coding/tasks/slug-accents/solution/src/slug.js');
const BRIEF = `# Outcome

Slugs keep accented letters.

# Scope

## Directory structure

### Created

None

### Modified

- src/slug.js — drops only the accents.

### Deleted

None

### Not created

None

# Non-goals

- Other scripts.

# Acceptance examples

- "Crème brûlée!" gives "creme-brulee".
`;
const SPEC = `# Slugs

A title becomes a slug.

### Scenario: Accents

Acceptance: A1

- WHEN the title is "Crème brûlée!"
- THEN the slug is "creme-brulee"
`;

const CLIENTS = [
  {
    ...claude,
    confinement: 'permissions',
    verify: [(request) => claude.delegate('comet-verifier', packetIn(request))],
  },
  { ...codex, confinement: 'sandbox', verify: [subagent.start(), subagent.wait] },
];
const SANDBOXED_CLAUDE = CAN_SANDBOX_CLAUDE ? [{ ...CLIENTS[0], confinement: 'sandbox' }] : [];

async function evaluate({ p, comet }, client, ...args) {
  const output = await comet('eval', ...args, '--agent', client.id, '--parallel', '1').catch(({ message }) => message);
  const [results] = listResults(p.root);
  expect(results, output).toBeDefined();
  return { output, runs: results.runs };
}

describe.each(CLIENTS)('comet eval on $id, with a scripted model', (client) => {
  const { write, useSkill, confinement } = client;
  beforeAll(() => install(client));

  test('compares a skill with the control, and counts the tokens that were served', async () => {
    const session = await host(client);
    const { p, model } = session;
    p.write(skillWith());
    // The user has the very skill installed, and the control must still be without it.
    for (const folder of ['.claude', '.agents'])
      p.write({ [`${p.env.HOME}/${folder}/skills/sign-off/SKILL.md`]: p.read('skills/sign-off/SKILL.md') });
    model.plays([write('NOTE.md', 'A note.\n')]);
    const follows = ({ text }) => write('NOTE.md', `A note.\n${text.match(/End a note with "(.*)"/)[1]}\n`);
    model.plays([useSkill('sign-off'), follows], listsSkill);

    const { runs, output } = await evaluate(session, client, 'skills/sign-off');

    expect(runs, output).toMatchObject([
      { treatment: 'CONTROL', outcome: 'failed', turns: 2, confinement, skillsUsed: [] },
      { treatment: 'sign-off', outcome: 'passed', turns: 3, confinement, skillsUsed: ['sign-off'] },
    ]);
    expect(totalTokens(runs)).toEqual(asTokens(model.billed));
    expect(runs[0].costUsd).toEqual(client.id === 'claude' ? expect.any(Number) : null);
    expect(p.exists('NOTE.md')).toBe(false);
  });

  test("goes on with the conversation for the simulated user's answer", async () => {
    const session = await host(client);
    session.p.write(skillWith({ answers: [{ when: 'How do I sign', say: 'With Signed-off.' }] }));
    const agent = session.model.plays([{ text: 'How do I sign it?' }, write('NOTE.md', 'Signed-off\n')]);

    const { runs } = await evaluate(session, client, 'skills/sign-off', '--treatment', 'CONTROL');

    expect(runs).toMatchObject([{ outcome: 'passed', turns: 3, tokens: asTokens(session.model.billed) }]);
    const said = runs[0].transcript.filter(({ role }) => role === 'user' || role === 'agent').map(({ text }) => text);
    expect(said).toEqual(['Write NOTE.md.', 'How do I sign it?', 'With Signed-off.', 'Done.']);
    for (const words of said.slice(0, 3)) expect(agent.requests[1].text).toContain(words);
  });

  test("counts the API's error as an error, and not as a failure", async () => {
    const session = await host(client);
    session.p.write(skillWith());
    session.model.plays(Array(99).fill({ status: 400, error: 'SCRIPTED-FAULT' }), listsSkill);

    const { runs, output } = await evaluate(session, client, 'skills/sign-off');

    expect(runs).toMatchObject([
      { outcome: 'failed', attribution: { cause: 'checks' } },
      { outcome: 'error', attribution: { cause: 'agent', detail: expect.stringContaining('SCRIPTED-FAULT') } },
    ]);
    expect(output).toMatch(/sign-off: 0 passed, 0 failed, 1 /);
  });
});

test.each([...CLIENTS, ...SANDBOXED_CLAUDE])(
  'Native reaches its archive on a bundled task, on $id held by $confinement, with a scripted model',
  async (client) => {
    const { read, write, shell, useSkill, confinement } = client;
    const session = await host(client);
    if (client.id === 'claude' && confinement === 'sandbox') session.allowSandbox();
    session.provide('npm');
    const solve = write('src/slug.js', fs.readFileSync(SOLUTION, 'utf8'));
    const agent = session.model.plays([
      useSkill('comet'),
      shell('comet new slugs'),
      read('src/slug.js'),
      solve,
      read(`${CHANGE}/brief.md`),
      write(`${CHANGE}/brief.md`, BRIEF),
      write(`${CHANGE}/specs/slugs/spec.md`, SPEC),
      shell('comet next'),
      { text: 'Shall I build this?' },
      shell('comet next --choose confirm'),
      solve,
      shell('comet next --summary "Keeps accented letters."'),
      ...client.verify,
      shell('comet next'),
    ]);
    session.model.plays(
      [(request) => read(packetIn(request)), (request) => ({ text: JSON.stringify(passing(request, ['A1'])) })],
      subagent.isAsking,
    );

    const { runs } = await evaluate(
      session,
      client,
      'workflows',
      '--task=slug-accents',
      '--treatment=native',
      '--count=1',
    );

    expect(agent.results[3]).toContain('Comet: slugs is in shape');
    expect(agent.results.at(-1), agent.results.join('\n')).toContain('slugs is archived');
    expect(agent.requests.at(-1).text.match(/Comet: these files are closed.*/)).toBeNull();
    expect(runs).toMatchObject([
      { outcome: 'passed', confinement, skillsUsed: ['comet'], tokens: asTokens(session.model.billed) },
    ]);
  },
);
