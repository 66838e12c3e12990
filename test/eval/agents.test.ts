import { describe, expect, test } from 'vitest';
import { agentFor } from '../../src/eval/agents/index.ts';
import { project } from '../support/project.ts';

const SETTINGS = { agent: 'command', model: null, baseUrl: null, command: null };

function running(script, settings = {}) {
  const p = project({ init: false, git: false });
  const agent = agentFor({ ...SETTINGS, command: ['node', '-e', script], ...settings });
  const request = { workspace: p.root, scratch: p.box, prompt: 'Go.', session: null, timeoutMs: 20_000, env: p.env };
  return { p, agent, request, turn: (more) => agent.turn({ ...request, ...more }) };
}
const printing = (answer) => `console.log('a log line'); console.log(${JSON.stringify(JSON.stringify(answer))})`;
const ECHO = "console.log(JSON.stringify({ reply: require('fs').readFileSync(0, 'utf8') }))";

describe('a program as the agent', () => {
  test('hears the request, and can tell a later turn from the first', async () => {
    const { p, turn } = running(ECHO, { model: 'small' });
    const first = await turn();
    const second = await turn({ prompt: 'Yes.', session: first.session });
    const asked = { kind: 'turn', skills: '.agents/skills', scratch: p.box, model: 'small', baseUrl: null };
    expect(JSON.parse(first.reply)).toEqual({ ...asked, prompt: 'Go.', session: null });
    expect(JSON.parse(second.reply)).toEqual({ ...asked, prompt: 'Yes.', session: 'continued' });
  });

  test('may answer in plain text, and then has no figures', async () => {
    const { p, turn } = running("require('fs').writeFileSync('made', ''); console.log('All done.')");
    const transcript = [{ role: 'agent', text: 'All done.' }];
    expect(await turn()).toMatchObject({ ended: 'done', reply: 'All done.', tokens: null, costUsd: null, transcript });
    expect(p.exists('made')).toBe(true);
  });

  test('may report its figures after its logs', async () => {
    const { turn } = running(printing({ reply: 'Ok.', turns: 3, costUsd: 0.5, tokens: { input: 9, output: 2 } }));
    const tokens = { input: 9, output: 2, cacheRead: 0, cacheWrite: 0 };
    expect(await turn()).toMatchObject({ ended: 'done', reply: 'Ok.', turns: 3, costUsd: 0.5, tokens });
  });

  test('as a judge may print the bare answer', async () => {
    const { agent, request } = running('console.log(\'{"good":true}\')');
    expect(await agent.judge({ ...request, schema: {} })).toMatchObject({ ended: 'done', reply: '{"good":true}' });
  });

  test.each([
    ['says so', printing({ error: 'No quota.' }), /^No quota\.$/],
    ['crashes', "console.error('Broken.'); process.exit(3)", /exit code 3\): Broken\./],
    ['breaks the protocol', printing({ reply: 'Ok.', tokens: { input: -1 } }), /at "tokens\.input"/],
  ])('is an infrastructure error when it %s', async (_, script, why) => {
    expect(await running(script).turn()).toMatchObject({ ended: 'error', reply: expect.stringMatching(why) });
  });

  test('is stopped at the time limit', async () => {
    const { turn } = running('setTimeout(() => {}, 60_000)');
    expect(await turn({ timeoutMs: 200 })).toMatchObject({ ended: 'timeout' });
  });
});

test('an agent that cannot be run is refused by name', () => {
  expect(agentFor({ ...SETTINGS, agent: 'cursor' })).toMatchObject({
    refused: 'usage',
    findings: [{ id: 'agent-unsupported', params: { agent: 'cursor' } }],
  });
  expect(agentFor(SETTINGS)).toMatchObject({ findings: [{ id: 'agent-needs-command' }] });
});
