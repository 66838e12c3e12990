import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { withListEntries } from '../../src/documents/flat-yaml.ts';
import { installedFiles, installedPlatforms } from '../../src/hosts/installed.ts';
import { detectChecks } from '../../src/install/detect-checks.ts';
import { BY_NAME, DELTA, DOCUMENTS } from '../support/classic.ts';
import { project, REPOSITORY } from '../support/project.ts';

const CONFIG = '.comet/config.yaml';
const CLASSIC = ['archive', 'build', 'classic', 'design', 'hotfix', 'open', 'tweak', 'verify'].map(
  (name) => `comet-${name}`,
);
const fresh = (files = {}) => project({ init: false, files });
const skills = (p, folder = '.claude/skills') => fs.readdirSync(p.file(folder)).sort();

test.each(['en', 'zh-CN'])('Classic alone gets its config and its skills, in %s', (language) => {
  const p = fresh();
  const { files } = p.ok('init', '--workflow', 'classic', '--language', language, '--platform', 'claude,codex,kiro');
  expect(load(p.read(CONFIG))).toMatchObject({
    default_workflow: 'classic',
    workflows: ['classic'],
    classic: { artifact_layout: 'docs', language, context_compression: 'off', auto_transition: true },
  });
  for (const host of ['.claude', '.agents', '.kiro'])
    expect(skills(p, `${host}/skills`)).toEqual(['comet', 'comet-any', ...CLASSIC]);
  expect(installedFiles(installedPlatforms(p.root))).toEqual(
    expect.arrayContaining(files.filter((file) => file.includes('/skills/'))),
  );
  const skill = (name) => p.read(`.claude/skills/comet-${name}/SKILL.md`);
  expect(skill('hotfix')).toContain('`comet new <name> --workflow hotfix`');
  expect(skill('build')).not.toContain('comet new');
  expect(/\p{Script=Han}/u.test(skill('build'))).toBe(language === 'zh-CN');
  expect(Buffer.byteLength(skill('hotfix'))).toBeLessThan(800);
  expect(p.ok('init').files).toEqual([]);

  expect(p.ok('new', 'greeting').change).toMatchObject({ workflow: 'classic', phase: 'open' });
  for (const file of ['comet-tweak/SKILL.md', 'comet/scripts/comet-state.mjs'])
    expect(p.refusal(`.claude/skills/${file}`)).toContain(file);
});

test('the real OpenSpec takes the home for a project', () => {
  const p = fresh();
  p.ok('init', '--workflow', 'both');
  expect(load(p.read(CONFIG))).toMatchObject({ default_workflow: 'native', workflows: ['native', 'classic'] });
  const program = path.join(REPOSITORY, 'node_modules/@fission-ai/openspec/bin/openspec.js');
  const env = { ...p.env, OPENSPEC_TELEMETRY: '0', OPENSPEC_NO_UPDATE_CHECK: '1' };
  p.ok('new', 'greeting', '--workflow', 'classic');
  p.write({ ...DOCUMENTS, [DELTA]: `## ADDED Requirements\n\n${BY_NAME}` });
  const { stdout } = spawnSync(process.execPath, [program, 'validate', '--all', '--json'], {
    cwd: p.file('docs'),
    env,
  });
  expect(JSON.parse(String(stdout)).items).toMatchObject([{ id: 'greeting', valid: true }]);
});

test('a project that has openspec/ keeps it there, with its own config', () => {
  const p = fresh({ 'openspec/config.yaml': 'schema: mine\n' });
  p.ok('init', '--workflow', 'classic');
  expect(load(p.read(CONFIG)).classic.artifact_layout).toBe('legacy');
  expect(p.read('openspec/config.yaml')).toBe('schema: mine\n');
  expect(p.exists('docs/openspec')).toBe(false);
});

test('an existing config only gains the workflow in its list', () => {
  const p = fresh();
  p.ok('init');
  const before = p.read(CONFIG);
  expect(skills(p)).toEqual(['comet', 'comet-any', 'comet-native']);
  p.ok('init', '--workflow', 'classic');
  expect(p.read(CONFIG)).toBe(before.replace('[native]', '[native, classic]'));
  expect(skills(p)).toEqual(['comet', 'comet-any', ...CLASSIC, 'comet-native'].sort());
});

test.each([
  ['workflows: ["native"] # on\n', 'workflows: ["native", classic] # on\n'],
  [
    'a: [x]\nworkflows:\r\n  - native # on\r\nb: 1\r\n',
    'a: [x]\nworkflows:\r\n  - native # on\r\n  - classic\r\nb: 1\r\n',
  ],
  ["\ufeffworkflows:\n- 'native'", "\ufeffworkflows:\n- 'native'\n- classic"],
  ['workflows: native # on\n', 'workflows: [native, classic] # on\n'],
  ['# none\na: 1\n', '# none\na: 1\nworkflows: [native, classic]\n'],
  ['{"workflows": ["native"]}', '{"workflows": ["native", classic]}'],
])('a workflow joins the list in %j', (before, after) => {
  expect(withListEntries(before, 'workflows', ['native'], ['classic'])).toBe(after);
});

const MANIFEST = { 'package.json': '{"scripts": {"build": "tsc", "test": "vitest run"}}' };
test.each([
  [MANIFEST, ['npm run build', 'npm test']],
  [{ ...MANIFEST, 'package-lock.json': '{}' }, ['npm run build', 'npm test', 'npm audit --audit-level=high']],
  [{ 'package.json': '{}', 'pnpm-lock.yaml': '' }, ['pnpm audit --audit-level=high']],
  [{ 'package.json': '{}', 'yarn.lock': '' }, ['yarn audit']],
  [{ 'package.json': '{}', 'yarn.lock': '__metadata:\n' }, ['yarn npm audit --severity high']],
  [{ 'Cargo.toml': '', 'Cargo.lock': '' }, ['cargo test --no-fail-fast', 'cargo audit']],
])('Classic proposes a build and an optional audit from %j', (files, commands) => {
  const { root } = project({ init: false, git: false, files });
  const checks = detectChecks(root, true);
  expect(checks.map(({ run }) => run)).toEqual(commands);
  for (const audit of checks.filter(({ id }) => id === 'audit'))
    expect(audit).toMatchObject({ optional: true, inputs: Object.keys(files) });
  expect(detectChecks(root).filter(({ id }) => id !== 'test')).toEqual([]);
});

test('a launcher runs its command, with the arguments as given and its exit code', () => {
  const p = fresh();
  p.ok('init', '--workflow', 'both');
  const launch = (name, ...args) => {
    const script = `.claude/skills/comet/scripts/comet-${name}.mjs`;
    expect(p.read(script)).not.toContain(REPOSITORY);
    const { stdout, status } = spawnSync(process.execPath, [script, ...args, '--json'], { cwd: p.root, env: p.env });
    return { status, ...JSON.parse(String(stdout)) };
  };
  expect(launch('native-runtime', 'new', 'greeting')).toMatchObject({ status: 0, change: { phase: 'shape' } });
  expect(launch('archive', 'no $such')).toMatchObject({
    status: 64,
    error: { message: expect.stringContaining('no $such') },
  });
});
