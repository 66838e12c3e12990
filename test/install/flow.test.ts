import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { installedFiles, installedPlatforms } from '../../src/hosts/installed.ts';
import { IN_CLAUDE, project, REPOSITORY } from '../support/project.ts';

const { version } = JSON.parse(fs.readFileSync(path.join(REPOSITORY, 'package.json'), 'utf8'));
const CONFIG = '.comet/config.yaml';
const SKILL = '.claude/skills/flow-comet';
const LAUNCHER = `${SKILL}/scripts/workflow-state.mjs`;
const STAMP = `${SKILL}/INSTALLED_VERSION`;

const fresh = (files = {}) => project({ init: false, git: false, files });
const node = (p, args, env = {}) =>
  spawnSync(process.execPath, args, { cwd: p.root, env: { ...p.env, ...env }, encoding: 'utf8' });
const fcomet = (p, ...args) =>
  JSON.parse(node(p, [path.join(REPOSITORY, 'dist/fcomet.cjs'), '--json', ...args]).stdout);

function withFlow(options = {}) {
  const p = project(options);
  p.ok('init', '--workflow', 'flow');
  return p.commit();
}

test.each(['en', 'zh-CN'])('Flow gets its config, skill, rules and stamp, in %s', (language) => {
  const p = fresh();
  expect(p.text('init', '--workflow', 'flow', '--language', language).stdout).toContain('/flow-comet <');
  const config = load(p.read(CONFIG));
  expect(config).toMatchObject({ default_workflow: 'flow', workflows: ['flow'] });
  expect(config.flow).toEqual({ language, branch_prefix: 'change/' });

  const skill = p.read(`${SKILL}/SKILL.md`);
  expect(skill).toContain('`comet new <name> --workflow flow`');
  expect(skill.match(/^- R\d/gm).join('')).toBe('- R1- R2- R3- R4- R5- R6- R7- R8');
  expect(/\p{Script=Han}/u.test(skill)).toBe(language === 'zh-CN');
  expect(Buffer.byteLength(skill)).toBeLessThan(1600);
  expect(p.read(STAMP)).toBe(`${version}\n`);
  const [, header, body] = p.read(`${SKILL}-compose/SKILL.md`).match(/^---\n(.*?)---\n(.*)/s);
  expect(load(header)).toEqual({
    name: 'flow-comet-compose',
    description: expect.stringContaining('/flow-comet-compose'),
  });
  expect(body).toBe(fs.readFileSync(path.join(REPOSITORY, 'content', language, 'compose.md'), 'utf8'));
  const files = Object.keys(p.contents()).filter((file) => file.includes('/skills/'));
  expect(installedFiles(installedPlatforms(p.root))).toEqual(expect.arrayContaining(files));
  expect(p.ok('init').files).toEqual([]);
});

test.each([
  ['all', ['native', 'classic', 'flow']],
  ['flow, native', ['flow', 'native']],
  ['classic,both', ['classic', 'native']],
])('--workflow %s installs each once, with the first as the default', (words, workflows) => {
  const p = fresh();
  p.ok('init', '--workflow', words);
  expect(load(p.read(CONFIG))).toMatchObject({ default_workflow: workflows[0], workflows });
  expect(p.exists(SKILL)).toBe(workflows.includes('flow'));
});

test.each(['flow,nope', 'flow,', 'constructor'])('--workflow %s installs nothing', (words) => {
  const p = fresh();
  expect(p.run('init', '--workflow', words)).toMatchObject({ exitCode: 64, codes: ['flag-value'] });
  expect(p.exists('.comet')).toBe(false);
});

test("an existing config gains Flow's block in its own language, unless it has one", () => {
  const before = 'workflows: [native] # mine\r\nnative:\r\n  language: zh-CN\r\n';
  const p = fresh({ [CONFIG]: before });
  p.ok('init', '--workflow', 'flow', '--language', 'en');
  expect(p.read(CONFIG)).toContain(`${before.replace('[native]', '[native, flow]')}\r\nflow:\r\n  language: zh-CN\r\n`);

  p.write({ [CONFIG]: 'workflows: [native]\nflow: {branch_prefix: me/}\n' }).ok('init', '--workflow', 'flow');
  expect(p.read(CONFIG)).toBe('workflows: [native, flow]\nflow: {branch_prefix: me/}\n');
});

test("the skill's first step starts a Flow change, which the launcher then shows", () => {
  const p = withFlow();
  const [, command] = p.read(`${SKILL}/SKILL.md`).match(/`comet (new .*?)`/);
  p.ok(...command.replace('<name>', 'greeting').split(' '));
  expect(JSON.parse(node(p, [LAUNCHER, 'status', '--json']).stdout).change).toMatchObject({
    workflow: 'flow',
    phase: 'open',
  });
});

test("init corrects its own stamp, and keeps another tool's files", () => {
  const theirs = { [STAMP]: '1.5.1\n', [`${SKILL}/SKILL.md`]: 'Theirs\n', [LAUNCHER]: '// Theirs\n' };
  const p = fresh(theirs);
  const kept = p.ok('init', '--workflow', 'flow').findings.filter(({ code }) => code === 'file-kept');
  expect(kept.map((finding) => finding.path).sort()).toEqual(Object.keys(theirs).sort());
  expect(p.contents()).toMatchObject(theirs);

  p.remove(SKILL);
  p.ok('init');
  expect(p.write({ [STAMP]: '0.0.1\n' }).ok('init').files).toEqual([STAMP]);
});

test.each([
  [[], ['claude']],
  [
    ['init', '--platform', 'claude-code,dsh', '--yes'],
    ['claude', 'dsh'],
  ],
  [
    ['--yes', 'init', '--platform=all'],
    ['claude', 'codex', 'dsh'],
  ],
])('fcomet %j installs Flow for %j', (args, platforms) => {
  expect(fcomet(fresh(), ...args)).toMatchObject({ exitCode: 0, workflows: ['flow'], platforms });
});

test('fcomet installs in its --target, gives the version, and refuses what init refuses', () => {
  const p = fresh({ 'init/README.md': '' });
  expect(fcomet(p, '--target', 'init', '--platform', 'codex').exitCode).toBe(0);
  expect(p.read('init/.agents/skills/flow-comet/INSTALLED_VERSION')).toBe(`${version}\n`);
  expect(fcomet(p, 'init', '--version').version).toBe(version);
  expect(fcomet(p, '--platform', 'nope').error.code).toBe('platform-unknown');
  expect(fcomet(p, '--platform').error.code).toBe('flag-needs-value');
  expect(fcomet(p, 'src', '--target', 'init').error.code).toBe('target-twice');
  expect(p.exists('.comet')).toBe(false);
});

test('the launcher runs status and next, and names the command for any other word', () => {
  const p = withFlow().shaped();
  const launch = (...args) => node(p, [LAUNCHER, ...args]);
  expect(launch('next').stdout).toContain('ASK USER:');
  expect(launch('status').stdout).toBe(p.text('status').stdout);
  expect(launch('status', 'nope').status).toBe(64);

  const before = p.contents();
  for (const [args, advice] of [
    [['init', 'other'], '"comet new <name> --workflow flow"'],
    [['advance'], '"comet next"'],
    [['config', 'set'], CONFIG],
    [['pause'], '"comet --help"'],
    [[], '"comet --help"'],
  ])
    expect(launch(...args)).toMatchObject({ status: 64, stdout: '', stderr: expect.stringContaining(advice) });
  expect(p.contents()).toEqual(before);
});

test('the launcher is no way round an approval, even from a shell that hides its host', () => {
  const p = withFlow().shaped();
  p.userSays('Build it');
  p.ok('next', IN_CLAUDE);
  const confirm = () => {
    expect(p.shellHook(`node ${LAUNCHER} next --confirmed`)).toBeNull();
    return JSON.parse(node(p, [LAUNCHER, 'next', '--confirmed', '--json']).stdout);
  };
  expect(confirm().error.code).toBe('approval-needs-turn');
  p.userSays();
  expect(confirm().change.phase).toBe('build');

  const byVerifier = (word) =>
    p.shellHook(`node ${LAUNCHER} ${word}`, 'PreToolUse', { agent_id: 'a', agent_type: 'comet-verifier' });
  expect(byVerifier('status')).toBeNull();
  expect(byVerifier('next').permissionDecision).toBe('deny');
  for (const file of [LAUNCHER, STAMP, `${SKILL}/SKILL.md`]) expect(p.refusal(file)).toContain(file);
});
