import fs from 'node:fs';
import { load } from 'js-yaml';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { project } from '../support/project.ts';
import { BRIDGE, FLOW_COMET, RPAMIS } from './old-tools.ts';

const INIT = ['init', '--yes', '--platform', 'claude'];
const THEIRS = {
  '.comet/config.yaml': 'schema: comet.project.v1\ndefault_workflow: native\n',
  'docs/comet/specs/greeting/spec.md': '# Greeting\n',
};
const withRpamis = (files = {}) => project({ init: false, git: false, files: { ...RPAMIS, ...THEIRS, ...files } });

test('--yes is no consent: nothing is written, and the refusal names the flag and the files', () => {
  const p = withRpamis();
  const before = p.contents();
  const { exitCode, findings } = p.run(...INIT);
  expect(exitCode).toBe(73);
  expect(findings[0].message).toMatch(/rpamis\/comet.*--replace[\s\S]*\.claude\/settings\.local\.json/);
  expect(p.ok(...INIT, '--replace', '--dry-run').codes).toContain('rival-to-replace');
  expect(p.contents()).toEqual(before);
});

test("--replace leaves one guard, and keeps the user's entries, skills, specs and config", () => {
  const p = withRpamis();
  p.ok(...INIT, '--replace');
  const settings = p.read('.claude/settings.local.json');
  const { hooks, permissions } = parse(settings);
  expect(settings).toMatch(/^\/\/ mine\n/);
  expect(permissions.allow).toHaveLength(1);
  expect(hooks.PreToolUse.flatMap((group) => group.hooks.map(({ command }) => command))).toEqual([
    'node mine.js',
    expect.stringContaining('comet-harness hook claude'),
  ]);
  expect(parse(p.read('.github/hooks/comet-guard.json')).hooks).toEqual({ preToolUse: [] });
  expect(parse(p.read('.zcode/config.json')).hooks.events).toEqual({ PreToolUse: [] });
  expect(['.opencode', '.kiro'].filter(p.exists)).toEqual([]);
  expect(p.read('.claude/skills/comet-any/SKILL.md')).toContain('comet creator');
  expect(p.read('.claude/skills/comet/SKILL.md')).toContain('comet status');
  expect(p.read('.claude/rules/comet-workflow-guard.md')).not.toContain('old rule');
  expect(p.read('CLAUDE.md')).toBe('# Ours\n');
  expect(p.contents()).toMatchObject({ ...THEIRS, '.claude/skills/comet-tails/SKILL.md': "The user's own\n" });
  expect(p.ok(...INIT).files).toEqual([]);
});

test('uninstalling and copying the backup back restores the project, and git never sees the backup', () => {
  const p = project({ init: false, files: { ...RPAMIS, ...THEIRS } });
  const before = p.contents();
  const { backup } = p.ok(...INIT, '--replace').replaced;
  expect(p.git('status', '--porcelain', '-uall')).not.toContain('replaced');
  p.ok('uninstall');
  fs.cpSync(p.file(`${backup}/project`), p.root, { recursive: true });
  expect(p.contents(/^\.git\/|^\.comet\/replaced\//)).toEqual(before);
});

test('settings that cannot be parsed stop the whole swap', () => {
  const p = withRpamis({ '.zcode/config.json': RPAMIS['.zcode/config.json'].slice(0, -3) });
  const before = p.contents();
  expect(p.run(...INIT, '--replace').codes).toEqual(['json-invalid']);
  expect(p.contents()).toEqual(before);
});

test('a skill that is a link goes, and what it led to stays', () => {
  const store = '.comet/skills/skills/comet';
  const p = project({ init: false, git: false, files: { [`${store}/scripts/comet-hook-router.mjs`]: '// old\n' } });
  p.write({ [`${store}/SKILL.md`]: 'Old\n', '.claude/skills/.keep': '' });
  fs.symlinkSync(`../../${store}`, p.file('.claude/skills/comet'));
  const { backup } = p.ok(...INIT, '--replace').replaced;
  expect(p.read(`${store}/SKILL.md`)).toBe('Old\n');
  expect(p.read('.claude/skills/comet/SKILL.md')).toContain('comet status');
  expect(fs.readlinkSync(p.file(`${backup}/project/.claude/skills/comet`))).toBe(`../../${store}`);
});

test.each([
  ['dsh', [{ insert: [expect.objectContaining({ id: 'comet-harness' })] }]],
  ['codex', []],
])("flow-comet's bridge goes too, and dsh's list stays one (%s)", (platform, list) => {
  const p = project({ init: false, git: false, files: FLOW_COMET });
  const dsh = p.at('home/.dsh').write(BRIDGE);
  const { codes, replaced } = p.ok('init', '--yes', '--workflow', 'flow', '--platform', platform, '--replace');
  expect(codes).toContain('rival-shared');
  expect(load(dsh.read('cordis.patch.yml'))).toEqual(list);
  expect(dsh.exists('plugins/dsh-flow-comet-bridge.mjs')).toBe(false);
  expect(p.at(p.file(`${replaced.backup}/dsh`)).contents()).toEqual(BRIDGE);
  expect(p.read('AGENTS.md')).toMatch(/^# Ours\n\n<!-- comet:start -->/);
  expect(p.read('.codex/hooks.json')).not.toContain('comet-hook-guard');
});

test("in the user's home, skills earn a warning and a hook needs consent", () => {
  const p = project({ init: false, git: false });
  const home = p.at('home').write({ '.claude/skills/comet/scripts/comet-hook-router.mjs': '// old\n' });
  expect(p.ok(...INIT, '--dry-run').codes).toContain('rival-in-home');
  home.write({ '.claude/settings.json': RPAMIS['.claude/settings.local.json'] });
  expect(p.run(...INIT).codes).toEqual(['rival-installed']);
  p.ok('init', '--yes', '--platform', 'gemini');
  p.ok(...INIT, '--replace');
  expect(parse(home.read('.claude/settings.json')).hooks.PreToolUse[0].hooks).toHaveLength(1);
  expect(home.exists('.claude/skills/comet')).toBe(true);
});

test('Flow takes the place of flow-comet when no workflow is named', () => {
  const p = project({ init: false, git: false, files: FLOW_COMET });
  expect(p.ok('init', '--yes', '--platform', 'codex', '--replace').workflows).toEqual(['flow']);
});

test('a global installation is replaced in global scope, with its backup in the home folder', () => {
  const p = project({ init: false, git: false });
  const home = p.at('home').write(RPAMIS);
  expect(p.run(...INIT, '--scope', 'global').codes).toEqual(['rival-installed']);
  const { backup } = p.ok(...INIT, '--scope', 'global', '--replace').replaced;
  expect(home.read('.claude/skills/comet/SKILL.md')).toContain('comet status');
  expect(home.read(`${backup}/home/.claude/skills/comet/SKILL.md`)).toBe('The old skill\n');
  expect(p.ok(...INIT, '--scope', 'global').files).toEqual([]);
});

test("update adds no hook beside a teammate's older one, and all platforms can take its place", () => {
  const p = project({ git: false });
  p.write({ '.claude/settings.local.json': RPAMIS['.claude/settings.local.json'] });
  expect(p.run('update').codes).toEqual(['rival-installed']);
  p.ok('init', '--yes', '--platform', 'all', '--replace');
  expect(JSON.stringify(parse(p.read('.claude/settings.local.json')).hooks)).not.toContain('comet-hook-router');
  expect(p.exists('.cursor/hooks.json')).toBe(true);
  expect(p.ok('update').files).toEqual([]);
});
