import fs from 'node:fs';
import { load } from 'js-yaml';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { detectChecks } from '../../src/install/detect-checks.ts';
import { project } from '../support/project.ts';

const SETTINGS = '.claude/settings.json';
const fresh = (files = {}) => project({ init: false, files });

test('init installs the config, skills, rule, Verifier and hook, and a second run changes nothing', () => {
  const p = fresh({ 'package.json': '{"scripts": {"test": "node test/greet.test.js"}}' });
  p.ok('init', '--yes', '--root', 'spec s');
  const installed = p.contents();

  expect(p.git('status', '--porcelain', '-uall').replaceAll('?? ', '').split('\n')).toEqual([
    '.claude/.gitignore',
    '.claude/agents/comet-verifier.md',
    '.claude/rules/comet-workflow-guard.md',
    SETTINGS,
    '.claude/skills/comet-any/SKILL.md',
    '.claude/skills/comet-native/SKILL.md',
    '.claude/skills/comet/SKILL.md',
    '.comet/.gitignore',
    '.comet/config.schema.json',
    '.comet/config.yaml',
    '.comet/installed.json',
  ]);
  expect(load(p.read('.comet/config.yaml')).checks).toEqual([{ id: 'test', run: 'npm test' }]);
  for (const [name, text] of Object.entries(installed).filter(([file]) => /SKILL|agents/.test(file))) {
    expect(load(text.split('---')[1])).toMatchObject({
      name: name.match(/comet[\w-]*/)[0],
      description: expect.any(String),
    });
  }
  expect(p.read('.claude/agents/comet-verifier.md')).toContain('tools: Read, Grep, Glob\n');
  expect(p.ok('init', '--yes').files).toEqual([]);
  expect(p.contents()).toEqual(installed);
  expect(p.ok('new', 'a').artifacts.changeDir).toBe('spec s/comet/changes/a');
});

test("other people's settings, comments and hooks survive", () => {
  const settings = `{\r\n\t// Ours.\r\n\t"permissions": {"allow": ["Bash(ls)"]},\r\n\t"hooks": {\r\n\t\t"PreToolUse": [\r\n\t\t\t{"matcher": "Bash", "hooks": [{"type": "command", "command": "audit"}]},\r\n\t\t],\r\n\t},\r\n}`;
  const config = '# Ours.\nschema: comet.project.v1\nmemory: {learning: true}\nnative:\n  language: zh-CN';
  const p = fresh({ [SETTINGS]: settings, '.comet/config.yaml': config, 'go.mod': '' });
  expect(p.ok('init', '--yes', '--language', 'en').codes).toEqual(['config-kept']);

  expect(p.read(SETTINGS)).toContain('{\r\n\t// Ours.\r\n\t"permissions": {"allow": ["Bash(ls)"]},\r\n');
  expect(parse(p.read(SETTINGS)).hooks.PreToolUse.map(({ hooks }) => hooks[0].command)).toEqual([
    'audit',
    'comet-harness hook claude; exit 0',
  ]);
  expect(p.read('.comet/config.yaml').startsWith(`${config}\n`)).toBe(true);
  expect(load(p.read('.comet/config.yaml')).checks).toHaveLength(2);
});

test.each([
  ['{\n  "hooks": {\n  oops\n}', 'json-invalid', 3],
  ['{"hooks": {"Stop": "x"}}', 'value-invalid', 1],
  ['[]', 'value-invalid', 1],
])('settings that cannot be understood stop the whole installation: %j', (settings, code, line) => {
  const p = fresh({ [SETTINGS]: settings });
  const before = p.contents();
  expect(p.run('init', '--yes')).toMatchObject({ exitCode: 65, findings: [{ code, path: SETTINGS, line }] });
  expect(p.contents()).toEqual(before);
});

test('a dry run writes nothing', () => {
  const p = fresh();
  const before = p.contents();
  expect(p.ok('init', '--dry-run').files).toContain('.comet/config.yaml');
  expect(p.contents()).toEqual(before);
});

test('Comet refreshes its own files, but not one that the user edited', () => {
  const p = project()
    .write({ '.claude/skills/comet/SKILL.md': 'Mine.' })
    .configure({ native: { language: 'zh-CN' } });
  expect(p.ok('init', '--yes').findings).toMatchObject([{ code: 'file-kept', path: '.claude/skills/comet/SKILL.md' }]);
  expect(p.read('.claude/skills/comet/SKILL.md')).toBe('Mine.');
  expect(p.read('.claude/skills/comet-native/SKILL.md')).toMatch(/\p{Script=Han}/u);
});

test('when Comet is not on PATH, its path goes only into the ignored settings', () => {
  const p = fresh();
  fs.rmSync(`${p.env.PATH}/comet-harness`);
  expect(p.ok('init', '--yes').codes).toEqual(['not-on-path']);
  expect(p.exists(SETTINGS)).toBe(false);
  expect(p.read('.claude/settings.local.json')).toContain('dist/comet.cjs');
  expect(p.git('status', '--porcelain', '-uall')).not.toContain('settings');
});

const scripts = (entries, rest = {}) => JSON.stringify({ scripts: entries, ...rest });
test.each([
  [
    { 'package.json': scripts({ test: 'a', lint: 'b', 'type-check': 'c' }) },
    ['npm run lint', 'npm run type-check', 'npm test'],
  ],
  [{ 'package.json': scripts({ test: 'echo "Error: no test specified" && exit 1' }) }, []],
  [{ 'package.json': '{' }, []],
  [{ 'package.json': scripts({ test: 'a' }), 'pnpm-lock.yaml': '' }, ['pnpm test']],
  [{ 'package.json': scripts({ test: 'a' }, { packageManager: 'yarn@4.1.0' }) }, ['yarn test']],
  [{ 'package.json': scripts({ test: 'a' }), 'bun.lock': '' }, ['bun run test']],
  [{ 'Cargo.toml': '[workspace]\n', Makefile: 'test:\n' }, ['cargo test --no-fail-fast --workspace']],
  [{ 'go.mod': '', 'Cargo.toml': '' }, ['cargo test --no-fail-fast', 'go vet ./...', 'go test ./...']],
  [{ 'pyproject.toml': '[tool.pytest.ini_options]', 'uv.lock': '' }, ['uv run python -m pytest']],
  [{ 'setup.py': '' }, ['python3 -m unittest discover -s test']],
  [{ 'pom.xml': '', mvnw: '' }, ['./mvnw -B test']],
  [{ 'build.gradle.kts': '' }, ['gradle test --continue']],
  [{ Makefile: 'test := 1\ncheck: all\n' }, ['make check']],
])('checks are proposed from %j', (files, commands) => {
  const checks = detectChecks(project({ init: false, git: false, files }).root);
  expect(checks.map(({ run }) => run)).toEqual(commands);
  expect(new Set(checks.map(({ id }) => id)).size).toBe(commands.length);
});
