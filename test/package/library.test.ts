import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, inject, test } from 'vitest';
import { BRIEF, CHANGE, GOOD_SOURCE, IN_CLAUDE, project, REPOSITORY, SPEC } from '../support/project.ts';

const { consumer } = inject('installed');
const FUNCTIONS = ['archive', 'cancel', 'create', 'next', 'pause', 'reopen', 'status', 'verdict'];

function node(args, options = {}) {
  return spawnSync(process.execPath, args, { cwd: consumer, encoding: 'utf8', ...options });
}

function save(name, text) {
  fs.writeFileSync(path.join(consumer, name), text);
  return path.join(consumer, name);
}

/** The installed library, called by a program that must print nothing else and live to its end. */
function libraryFor(p, env = {}) {
  const script = save(
    'call.mjs',
    `import * as comet from 'comet-harness';
const [name, ...args] = JSON.parse(process.argv[2]);
process.on('newListener', (event) => console.error(event));
console.log(JSON.stringify(await comet[name](...args.map((arg) => arg ?? undefined))));`,
  );
  const call = (...args) => {
    const { status, stdout, stderr } = node([script, JSON.stringify(args)], { cwd: p.root, env: { ...p.env, ...env } });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return JSON.parse(stdout);
  };
  return Object.fromEntries(FUNCTIONS.map((name) => [name, (...args) => call(name, ...args)]));
}

test.each([
  ['module', "import * as comet from 'comet-harness';"],
  ['commonjs', "const comet = require('comet-harness');"],
])('a %s gets the use cases and nothing else', (type, load) => {
  const { stdout, stderr } = node([
    `--input-type=${type}`,
    '-e',
    `${load} console.log(Object.keys(comet).sort().join())`,
  ]);
  expect({ stdout, stderr }).toEqual({ stdout: `${FUNCTIONS.join()}\n`, stderr: '' });
});

test('a change goes from create to archive, and can be reopened, paused and cancelled', () => {
  const p = project({ config: { native: { archive_confirmation: 'required' } } });
  const comet = libraryFor(p);
  expect(comet.create('greeting', { workflow: 'native', isolation: 'current' }).artifacts.changeDir).toBe(CHANGE);
  p.write({ [`${CHANGE}/brief.md`]: BRIEF, [`${CHANGE}/specs/greeting/spec.md`]: SPEC });
  const { change } = comet.next();
  expect(comet.next('greeting', { choose: 'confirm', expectedStateVersion: change.stateVersion }).change.phase).toBe(
    'build',
  );

  p.write({ 'src/greet.js': GOOD_SOURCE });
  const input = { summary: 'Greets by name.', known_limits: ['只有英文'] };
  expect(comet.next('greeting', { input }).continuation.action).toBe('confirm-archive');
  expect(JSON.stringify(p.state().builder_handoff)).toContain('只有英文');
  const { preflightHash } = comet.archive('greeting', { dryRun: true });
  expect(preflightHash).toMatch(/^\w+/);
  expect(p.archived()).toEqual([]);
  expect(comet.archive('greeting', { dryRun: false, choose: 'confirm' }).change.status).toBe('done');
  expect(comet.status(null, { includeHistory: true }).workflows.native.changes).toMatchObject([{ archived: true }]);

  expect(comet.reopen('greeting').change.status).not.toBe('done');
  expect(comet.pause().change.paused).toBe(true);
  expect(comet.cancel('greeting').change.status).toBe('done');
});

test('results are what --json prints, refusals included, from any folder', () => {
  const p = project().confirmed();
  const json = (...args) => JSON.parse(p.text(...args, '--json').stdout);
  const comet = libraryFor(p);
  expect(comet.status('greeting', { details: true })).toEqual(json('status', 'greeting', '--details'));
  expect(comet.archive('greeting')).toEqual({ ...json('archive', 'greeting'), exitCode: 65 });
  expect(comet.next('greeting', { expectedStateVersion: 0 }).exitCode).toBe(73);

  const elsewhere = libraryFor(p.at('bin'));
  expect(elsewhere.status().error.code).toBe('no-project');
  expect(elsewhere.status(null, { projectRoot: p.root })).toEqual(json('status', '--project-root', p.root));
});

test('no name or text is taken for a flag, and an unknown option is refused', () => {
  const p = project().shaped();
  const comet = libraryFor(p);
  comet.next();
  expect(comet.next('--confirmed').error.code).toBe('name-invalid');
  comet.next('greeting', { summary: '--confirmed' });
  expect(p.state().phase).toBe('shape');
  expect(comet.next('greeting', { summary: true, note: 'a' }).error.code).toBe('flag-needs-value');
  expect(comet.next('greeting', { force: true })).toMatchObject({ exitCode: 64, error: { code: 'flag-unknown' } });
});

test("an agent's script can give no approval before the user has spoken", () => {
  const p = project().shaped();
  const comet = libraryFor(p, IN_CLAUDE.env);
  p.userSays('Build it');
  comet.next();
  for (const name of ['next', 'pause', 'cancel'])
    expect(comet[name]('greeting', { choose: 'confirm' }).error.code).toBe('approval-needs-turn');
  p.userSays();
  expect(comet.next('greeting', { choose: 'confirm' }).change.phase).toBe('build');
  expect(p.state().approvals).toMatchObject([{ provenance: 'user-turn' }]);
});

test("a pass given through the library waits for the user's word", () => {
  const p = project({ config: { verifier: { runner: 'subagent' } } }).built();
  p.handOff();
  const acceptance = p.state().acceptance.map(({ id }) => ({ id, result: 'passed', reason: 'src/greet.js:1' }));
  expect(libraryFor(p).verdict('greeting', { input: { acceptance } }).continuation.disposition).toBe('await-user');
  expect(p.archived()).toEqual([]);
});

test('every option that the types name is a flag of its command', () => {
  const types = fs.readFileSync(path.join(consumer, 'node_modules/comet-harness/dist/library.d.mts'), 'utf8');
  const optionsOf = (type) => {
    const [, parent, body] = types.match(new RegExp(`interface ${type}(?: extends (\\w+))? \\{([^}]*)`));
    return [...body.match(/(?<=^ +)\w+(?=\??:)/gm), ...(parent ? optionsOf(parent) : [])];
  };
  const comet = libraryFor(project({ init: false, git: false }));
  for (const name of FUNCTIONS) {
    const [, type] = types.match(new RegExp(`function ${name}\\(.*options\\??: (\\w+)`));
    const options = Object.fromEntries([...optionsOf(type), 'stray'].map((option) => [option, 'x']));
    const unknown = comet[name]('greeting', options).findings.filter(({ code }) => code === 'flag-unknown');
    expect(unknown).toMatchObject([{ message: expect.stringContaining('--stray') }]);
  }
});

const TSC = [path.join(REPOSITORY, 'node_modules/typescript/bin/tsc'), '--strict', '--noEmit', '--pretty', 'false'];
const RIGHT = `import { archive, create, next, type Protocol, type Result, status, verdict } from 'comet-harness';
export const protocol: Protocol = {
  protocol: 1,
  name: 'post',
  nodes: [{ id: 'draft', artifacts: ['notes.md', { path: 'draft.md', sections: ['Claim'] }], on_success: 'end' }],
};
export async function run(): Promise<Result> {
  await create('post', { isolation: 'branch' });
  const phase: string | null | undefined = (await status()).workflows?.flow?.changes[0]?.phase;
  await verdict(undefined, { input: { acceptance: [{ id: 'A1', result: 'passed', reason: phase ?? '' }] } });
  const { preflightHash } = await archive('post', { dryRun: true });
  return next('post', { summary: preflightHash });
}
`;

test.each(['node16', 'nodenext', 'preserve'])("a consumer's tsc --strict passes under --module %s", (module) => {
  const files = [save('right.mts', RIGHT), save('right.cts', RIGHT)];
  expect(node([...TSC, '--module', module, ...files])).toMatchObject({ status: 0, stdout: '' });
});

test("each wrong use fails a consumer's tsc", () => {
  const wrong = [
    'comet.create();',
    "comet.create('a', { isolation: 'container' });",
    "comet.next('a', { force: true });",
    "comet.verdict('a', { input: { acceptance: [{ id: 'A1', result: 'fine', reason: '' }] } });",
    'comet.status().then(({ change }) => change.phase);',
    "comet.status().then(({ change }) => change?.status === 'finished');",
    "export const a: comet.Protocol = { protocol: 1, name: 'a' };",
    "export const b: comet.Protocol = { protocol: 1, name: 'a', nodes: [{ id: 'a', artifacts: [{ path: 1 }] }] };",
    "export const c: comet.Protocol = { protocol: 1, name: 'a', nodes: [{ id: 'a', checks: [{ id: 'b', command: 'c' }] }] };",
  ];
  const file = save('wrong.mts', ["import * as comet from 'comet-harness';", ...wrong].join('\n'));
  const { stdout } = node([...TSC, '--module', 'nodenext', file]);
  expect(stdout.match(/(?<=^wrong\.mts\()\d+/gm).map(Number)).toEqual(wrong.map((_, at) => at + 2));
});

test("the protocol's JSON Schema ships with the package", () => {
  const { stdout } = node([
    '-p',
    "Object.keys(require('comet-harness/schemas/protocol.schema.json').properties).join()",
  ]);
  expect(stdout).toContain('nodes');
});
