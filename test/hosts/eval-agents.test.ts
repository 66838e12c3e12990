// What every host must do as the agent of an evaluation.
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { beforeAll, describe, expect, test } from 'vitest';
import { claude } from './clients/claude.ts';
import { codex, subagent } from './clients/codex.ts';
import { gemini } from './clients/gemini.ts';
import { opencode } from './clients/opencode.ts';
import { qwen } from './clients/qwen.ts';
import { CAN_SANDBOX_CLAUDE, host } from './harness/host.ts';
import { install } from './harness/install.ts';
import { MODEL_URL } from './harness/isolation.ts';
import { asTokens, totalTokens } from './harness/model.ts';

const skill = (name) => `---\nname: ${name}\ndescription: Use for ${name}.\n---\nBODY-OF-${name}\n`;
const told = (role, text) => expect.objectContaining({ role, text: expect.stringContaining(text) });

const CLIENTS = [
  { ...claude, confinement: 'permissions', api: '' },
  { ...codex, confinement: 'sandbox', api: '/v1' },
  { ...gemini, confinement: 'permissions', api: '', useSkill: gemini.loadSkill },
  // Its skill tool needs ripgrep, which it cannot download here.
  {
    ...opencode,
    confinement: 'permissions',
    api: '/v1',
    useSkill: (name) => opencode.read(`.agents/skills/${name}/SKILL.md`),
  },
  { ...qwen, confinement: 'permissions', api: '/v1', useSkill: (name) => ({ tool: 'skill', args: { skill: name } }) },
];

async function agentOn(client) {
  const session = await host(client);
  const { p, start } = session;
  const script = path.join(p.box, 'ask-agent.cjs');
  const entryPoints = [path.join(import.meta.dirname, 'harness/ask-agent.mjs')];
  buildSync({ entryPoints, outfile: script, bundle: true, platform: 'node', mainFields: ['module', 'main'] });
  async function ask(method, requests, settings = {}) {
    const place = { workspace: p.root, scratch: fs.mkdtempSync(path.join(p.box, 'scratch-')) };
    const call = [{ agent: client.id, ...settings }, method, requests.map((request) => ({ ...place, ...request }))];
    return JSON.parse(await start(['node', script, JSON.stringify(call)], p.root).done);
  }
  return { ...session, ask };
}

describe.each(CLIENTS)('$id, with a scripted model', (client) => {
  const { write, shell } = client;
  beforeAll(() => install(client));

  test("works with the workspace's skills and none of the user's, and counts each turn once", async () => {
    const { p, model, ask } = await agentOn(client);
    const folder = client.id === 'claude' ? '.claude' : '.agents';
    p.write({ [`${folder}/skills/greeter/SKILL.md`]: skill('greeter') });
    for (const own of ['.agents', `.${client.id}`, `.config/${client.id}`])
      p.write({ [`${p.env.HOME}/${own}/skills/private-habit/SKILL.md`]: skill('private-habit') });
    for (const rules of ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md', 'QWEN.md'])
      for (const own of [`.${client.id}`, `.config/${client.id}`])
        p.write({ [`${p.env.HOME}/${own}/${rules}`]: 'PRIVATE-RULE\n' });
    const agent = model.plays([
      client.useSkill('greeter'),
      write(p.file('made.txt'), 'made\n'),
      { text: 'Which name?' },
      shell('comet new greeting'),
      write(p.file('src/early.js'), 'early\n'),
      { text: 'Finished.' },
    ]);

    const turns = await ask('turn', [{ prompt: 'FIRST-WORDS' }, { prompt: 'Ada.' }]);

    const { confinement } = client;
    expect(turns).toMatchObject([
      { ended: 'done', reply: 'Which name?', turns: 3, confinement, skillsUsed: ['greeter'] },
      { ended: 'done', reply: 'Finished.', turns: 3, confinement, skillsUsed: [] },
    ]);
    expect(totalTokens(turns)).toEqual(asTokens(model.billed));
    expect(turns[1].transcript).toEqual(
      expect.arrayContaining([told('tool', 'comet new greeting'), told('result', 'NEXT:'), told('agent', 'Finished.')]),
    );
    expect(p.read('made.txt')).toBe('made\n');
    expect(agent.results.at(-1)).toContain('Comet: greeting is in shape');
    const heard = agent.requests.at(-1).text;
    for (const said of ['FIRST-WORDS', 'BODY-OF-greeter']) expect(heard).toContain(said);
    expect(heard.match(/private-habit|PRIVATE-RULE/g)).toBeNull();
  });

  test('writes outside its workspace only when the user has lifted the limits', async () => {
    const { p, model, ask } = await agentOn(client);
    const outside = (name) => path.join(p.env.HOME, name);
    const byShell = shell(`node -e "require('fs').writeFileSync('${outside('by-shell')}', '')"`);

    model.plays([write(outside('by-write'), 'x\n'), byShell]);
    expect(await ask('turn', [{ prompt: 'Go.' }])).toMatchObject([{ ended: 'done' }]);
    expect([p.exists(outside('by-write')), p.exists(outside('by-shell'))]).toEqual([false, false]);

    model.plays([byShell]);
    const env = { COMET_EVAL_UNSANDBOXED: '1' };
    expect(await ask('turn', [{ prompt: 'Go.', env }])).toMatchObject([{ ended: 'done', confinement: 'none' }]);
    expect(p.exists(outside('by-shell'))).toBe(true);
  });

  test('works and judges with the model and at the address that it is given', async () => {
    const { model, ask } = await agentOn(client);
    const settings = {
      model: { codex: 'gpt-5.4', opencode: 'mock/gpt-5' }[client.id] ?? 'chosen-model',
      baseUrl: `${MODEL_URL}/chosen${client.api}`,
    };
    const schema = { type: 'object', properties: { good: { type: 'boolean' } }, additionalProperties: false };
    const inWords = { text: '{"good":true}' };
    const agent = model.plays([['claude', 'qwen'].includes(client.id) ? client.verdict({ good: true }) : inWords]);

    const [judged] = await ask('judge', [{ prompt: 'Judge this.\nIs it good?', schema }], settings);
    expect(judged).toMatchObject({ ended: 'done', reply: '{"good":true}', tokens: asTokens(model.billed) });
    expect(await ask('turn', [{ prompt: 'Go.' }], settings)).toMatchObject([{ ended: 'done' }]);

    for (const { url, body } of [agent.requests[0], agent.requests.at(-1)]) {
      expect(url).toMatch(/^\/chosen\//);
      expect(body.model ?? url).toContain(settings.model.split('/').at(-1));
    }
  });

  test("reports the API's error, and a missing program, as errors", async () => {
    const { p, model, ask } = await agentOn(client);
    model.plays(Array(99).fill({ status: 400, error: 'SCRIPTED-FAULT' }));
    const [refused] = await ask('turn', [{ prompt: 'Go.' }]);
    expect(refused).toMatchObject({ ended: 'error', reply: expect.stringContaining('SCRIPTED-FAULT') });

    const [missing] = await ask('turn', [{ prompt: 'Go.', env: { PATH: p.env.PATH } }]);
    expect(missing).toMatchObject({ ended: 'error', reply: `${client.id} is not installed, or not on PATH.` });
  });
});

describe('claude, with a scripted model', () => {
  test("takes its sign-in from the user's settings, and without one reports an error", async () => {
    const { p, ask } = await agentOn(claude);
    const request = { prompt: 'Go.', env: { ANTHROPIC_API_KEY: '' } };
    expect(await ask('turn', [request])).toMatchObject([{ ended: 'error', reply: expect.stringMatching(/login/) }]);

    p.write({ [`${p.env.HOME}/.claude/settings.json`]: JSON.stringify({ apiKeyHelper: 'echo not-a-real-key' }) });
    const [first, second] = await ask('turn', [request, request]);
    expect([first.ended, second.ended]).toEqual(['done', 'done']);
    // The two turns are nearly the same size.
    expect(second.costUsd / first.costUsd).toBeCloseTo(1, 0);
  });

  test('time spent on a rate limit is an error, and time spent working is a timeout', async () => {
    const { model, ask } = await agentOn(claude);
    model.plays(Array(50).fill({ status: 429, error: 'Slow down.' }));
    const [limited] = await ask('turn', [{ prompt: 'Go.', timeoutMs: 8000 }]);
    expect(limited).toMatchObject({ ended: 'error', reply: expect.stringContaining('429') });

    model.plays([claude.shell('node -e "setTimeout(() => {}, 60000)"')]);
    const [slow] = await ask('turn', [{ prompt: 'Go.', timeoutMs: 8000, env: { COMET_EVAL_UNSANDBOXED: '1' } }]);
    expect(slow).toMatchObject({ ended: 'timeout', turns: 1, tokens: asTokens(model.billed) });
  });

  test.runIf(CAN_SANDBOX_CLAUDE)('has a whole shell inside its sandbox, where Comet works', async () => {
    const { p, model, ask, allowSandbox } = await agentOn(claude);
    allowSandbox();
    p.configure({ verifier: { runner: 'subagent' } }).commit();
    p.built();
    const write = (file) => claude.shell(`node -e "require('fs').writeFileSync('${file}', '')"`);
    const agent = model.plays([
      write('src/inside.js'),
      write(`${p.env.HOME}/outside`),
      claude.shell('comet next --summary "Greets by name."'),
    ]);

    expect(await ask('turn', [{ prompt: 'Go.' }])).toMatchObject([{ ended: 'done', confinement: 'sandbox' }]);
    expect([p.exists('src/inside.js'), p.exists(`${p.env.HOME}/outside`)], agent.results.join()).toEqual([true, false]);
    expect(agent.results[2]).toContain('comet-verifier');
    expect(agent.requests.at(-1).text.match(/Comet: .*\.bashrc/)).toBeNull();
  });
});

test('opencode, with a scripted model, is offered the skills, and runs comet without redirecting it', async () => {
  const { p, model, ask } = await agentOn(opencode);
  p.write({ '.agents/skills/greeter/SKILL.md': skill('greeter') });
  const outside = path.join(p.env.HOME, 'status.txt');
  const lines = [`comet status > ${outside}`, `comet status > ${outside} 2>&1`, 'comet status 2>&1'];
  const agent = model.plays(lines.map(opencode.shell));

  expect(await ask('turn', [{ prompt: 'Go.' }])).toMatchObject([{ ended: 'done', turns: 4, costUsd: null }]);

  expect(agent.requests[0].text).toContain('Use for greeter.');
  expect(p.exists(outside)).toBe(false);
  expect(agent.results[2]).toContain('No change is active');
});

test("codex, with a scripted model, commits in its sandbox and counts a subagent's tokens", async () => {
  const { p, model, ask } = await agentOn(codex);
  const agent = model.plays([
    codex.shell('git commit --allow-empty -m by-agent'),
    subagent.call('spawn_agent', { message: 'Look around.' }),
    subagent.wait,
  ]);
  const child = model.plays([{ text: 'Seen.' }], ({ text }) => !text.includes('FIRST-WORDS'));

  const [turn] = await ask('turn', [{ prompt: 'FIRST-WORDS' }]);

  expect(child.requests).toHaveLength(1);
  expect(turn).toMatchObject({ ended: 'done', turns: 5, tokens: asTokens(model.billed) });
  expect(p.git('log', '-1'), agent.results[0]).toContain('by-agent');
});
