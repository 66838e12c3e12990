import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openLangsmith } from '../../src/eval/report/langsmith.ts';
import { COMET, project } from '../support/project.ts';
import { folder, results, SECRET, saying } from './report-results.ts';

const KEY = 'lsv2_made_up_for_a_test';
const PROJECT = '11111111-1111-4111-8111-111111111111';

/** A LangSmith on loopback, and an environment that names no other. */
async function langsmith({ key = KEY, refuses = false } = {}) {
  const requests = [];
  const stored = new Map();
  const server = http.createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const [route, body] = [request.url.split('?')[0], JSON.parse(text || '{}')];
    requests.push({ text, key: request.headers['x-api-key'] });
    const code = refuses ? 401 : stored.has(body.id) ? 409 : 200;
    if (code === 200 && body.id) stored.set(body.id, { route, ...body });
    response.writeHead(code, { 'Content-Type': 'application/json' });
    response.end(JSON.stringify(refuses ? { detail: `Bad key ${key}` } : { id: PROJECT }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const root = folder();
  for (const name of Object.keys(process.env)) if (/^LANG(SMITH|CHAIN)_/.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv('HOME', root);
  vi.stubEnv('LANGSMITH_ENDPOINT', `http://127.0.0.1:${server.address().port}`);
  vi.stubEnv('LANGSMITH_API_KEY', key);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });
  return { root, requests, at: (route) => [...stored.values()].filter((each) => each.route === route) };
}

test('the command starts no agent without a key, and with one it sends what it ran', async () => {
  const { requests, at } = await langsmith();
  const manifest = {
    apiVersion: 'comet.eval/v1alpha1',
    kind: 'SkillEvalManifest',
    metadata: { name: 'badge' },
    skill: { name: 'badge' },
    evaluation: { count: 1, tasks: [{ name: 'adds', prompt: 'Add it.', expect: { files: ['badge.svg'] } }] },
  };
  const p = project({
    init: false,
    files: {
      'badge/SKILL.md': '---\nname: badge\ndescription: Adds a badge.\n---\n',
      'badge/comet/eval.yaml': JSON.stringify(manifest),
      'agent.cjs': `require('fs').writeFileSync(__dirname + '/started', ''); console.log('Used ${SECRET}');`,
    },
  });
  // The mock answers from this process, which therefore must not block.
  async function evaluate(key) {
    const agent = ['--agent', 'command', '--agent-command', `node ${p.file('agent.cjs')}`];
    const env = { ...p.env, LANGSMITH_ENDPOINT: process.env.LANGSMITH_ENDPOINT, LANGSMITH_API_KEY: key };
    const args = [COMET, 'eval', 'badge', ...agent, '--suite', 'langsmith', '--json'];
    const child = spawn(process.execPath, args, { cwd: p.root, env, stdio: ['ignore', 'pipe', 'ignore'] });
    return JSON.parse(Buffer.concat(await child.stdout.toArray()).toString());
  }
  expect(await evaluate('')).toMatchObject({ exitCode: 64, error: { code: 'langsmith-no-key' } });
  expect([p.exists('started'), requests]).toEqual([false, []]);

  expect(await evaluate(KEY)).toMatchObject({ exitCode: 0 });
  expect(at('/runs').map(({ outputs }) => outputs.transcript.at(-1).text)).toEqual([
    'Used [redacted]',
    'Used [redacted]',
  ]);
  expect(at('/feedback').map(({ score }) => score)).toEqual([0, 0]);
});

test('each run is sent once, and an infrastructure error gets no score', async () => {
  const { root, requests, at } = await langsmith();
  const given = results({ CONTROL: { adds: 'FE' }, badge: { adds: 'PP' } });
  for (let time = 0; time < 2; time++)
    expect(await openLangsmith()(root, given)).toEqual({
      id: 'langsmith-sent',
      params: { runs: 4, project: 'comet-badge-1a2b3c' },
    });
  const scores = (id) => at('/feedback').flatMap(({ run_id, score }) => (run_id === id ? score : []));
  expect(
    at('/runs')
      .map(({ name, id }) => [name, ...scores(id)])
      .sort(),
  ).toEqual([['adds · CONTROL · 1', 0], ['adds · CONTROL · 2'], ['adds · badge · 1', 1], ['adds · badge · 2', 1]]);
  const run = at('/runs').find(({ name }) => name === 'adds · badge · 1');
  expect(run).toMatchObject({
    session_name: 'comet-badge-1a2b3c',
    inputs: { prompt: 'Do adds.' },
    outputs: { outcome: 'passed' },
  });
  expect(run.extra.metadata.usage_metadata).toEqual({ input_tokens: 1034, output_tokens: 200, total_tokens: 1234 });
  expect(run.extra.metadata).not.toHaveProperty('cost_usd');
  expect(new Set(requests.map(({ key }) => key))).toEqual(new Set([KEY]));
});

test('only redacted text is sent, and nothing of the environment', async () => {
  const { root, requests, at } = await langsmith();
  vi.stubEnv('LANGSMITH_NOTE', 'from-the-environment');
  await openLangsmith()(root, saying(`${SECRET} ${KEY} ${root}/src`));
  const sent = requests.map(({ text }) => text).join('\n');
  expect(sent).toContain('[redacted] [redacted] ./src');
  for (const secret of [SECRET, KEY, root, 'from-the-environment']) expect(sent).not.toContain(secret);
  expect(at('/feedback')).toContainEqual(
    expect.objectContaining({
      key: 'model_judged_rubric',
      feedback_source: expect.objectContaining({ type: 'model' }),
    }),
  );
});

test('a refused upload is told, without the key', async () => {
  const { root } = await langsmith({ refuses: true });
  const answer = await openLangsmith()(root, results({ badge: { adds: 'P' } }));
  expect(answer).toMatchObject({
    findings: [{ id: 'langsmith-failed', params: { reason: expect.stringContaining('401') } }],
  });
  expect(JSON.stringify(answer)).not.toContain(KEY);
});

test('one bundle alone holds the SDK', () => {
  const bundles = fs.readdirSync('dist').filter((name) => name.endsWith('.cjs'));
  const holders = bundles.filter((name) => fs.readFileSync(`dist/${name}`, 'utf8').includes('tracingSamplingRate'));
  expect(holders).toEqual(['langsmith.cjs']);
});
