import fs from 'node:fs';
import { expect, test } from 'vitest';
import { IN_CLAUDE, project, STATE } from '../support/project.ts';

const SKILL = '.claude/skills/comet/SKILL.md';
const SETTINGS = '.claude/settings.json';
const CONFIG = '.comet/config.yaml';
const fresh = (files = {}) => project({ init: false, git: false, files });

test('a fresh clone uninstalls to what the project was before', () => {
  const files = {
    [SETTINGS]: '{"hooks": { }} // Ours.',
    'AGENTS.md': '',
    [CONFIG]: 'workflows: [native] # 好\nnative: {language: en}',
    'go.mod': '',
  };
  const p = project({ init: false, files });
  const before = p.contents();
  p.ok('init', '--platform', 'claude,codex', '--workflow', 'all');
  p.commit().git('clone', '-q', '.', '../clone');
  const clone = p.at('clone');
  const installed = clone.contents();
  expect(clone.ok('uninstall', '--dry-run').removed).toContain(SKILL);
  expect(clone.contents()).toEqual(installed);
  clone.ok('uninstall');
  expect(clone.contents()).toEqual(before);
  expect(clone.ok('uninstall').removed).toEqual([]);
});

test('later edits survive, and so does a folder that was there but empty', () => {
  const p = fresh();
  fs.mkdirSync(p.file('.codex'));
  p.ok('init', '--platform', 'claude,codex');
  p.edit(SETTINGS, '{', '{\n  "model": "mine",').edit('AGENTS.md', /$/, 'Mine.\n').edit(CONFIG, 'batch', 'sequential');
  const { findings } = p.write({ [SKILL]: 'Mine.' }).ok('uninstall');
  expect(findings.map(({ code, path }) => [code, path])).toEqual([SKILL, CONFIG].map((file) => ['file-left', file]));
  expect(p.contents(/^(src|test|README|\.gitignore)/)).toEqual({
    [SETTINGS]: '{\n  "model": "mine"\n}\n',
    'AGENTS.md': 'Mine.\n',
    [SKILL]: 'Mine.',
    [CONFIG]: expect.stringContaining('sequential'),
  });
  expect(fs.readdirSync(p.file('.codex'))).toEqual([]);
});

test('settings that cannot be parsed stop it, and --force goes on without touching them', () => {
  const p = project({ git: false })
    .write({ [SKILL]: 'Mine.' })
    .edit(SETTINGS, '{', '{ oops');
  const before = p.contents();
  expect(p.run('uninstall')).toMatchObject({ exitCode: 65, codes: ['json-invalid', 'uninstall-unread'] });
  expect(p.contents()).toEqual(before);
  p.ok('uninstall', '--force');
  expect(p.read(SETTINGS)).toBe(before[SETTINGS]);
  expect(Object.entries(p.contents()).filter(([, text]) => text === 'Mine.')).toEqual([
    [expect.stringMatching(/^\.comet\/backups\//), 'Mine.'],
  ]);
});

test('one platform goes, and what another shares with it stays', () => {
  const p = fresh();
  p.ok('init', '--platform', 'codex,opencode');
  expect(p.ok('uninstall', '--platform', 'codex').removed.sort()).toEqual([
    '.codex/agents/comet-verifier.toml',
    '.codex/hooks.json',
  ]);
  expect(p.ok('update')).toMatchObject({ platforms: ['opencode'], files: [] });
});

test("dsh's loader goes with the last project that needs it", () => {
  const [p, loader] = [fresh(), '../home/.dsh/plugins/comet-harness.mjs'];
  const other = p.at('other').write({ 'README.md': '' });
  for (const each of [p, other]) each.ok('init', '--platform', 'dsh');
  expect(p.ok('uninstall').codes).toEqual(['plugin-shared']);
  expect(p.exists(loader)).toBe(true);
  other.ok('uninstall');
  expect(p.exists('../home/.dsh')).toBe(false);
});

test("where dsh's loader was never mounted, its empty list and folders stay", () => {
  const p = fresh();
  p.ok('init', '--platform', 'dsh');
  const home = p.at('home/.dsh');
  home.remove('.');
  home.write({ 'cordis.patch.yml': '' });
  fs.mkdirSync(home.file('plugins'));
  p.ok('uninstall');
  expect(fs.readdirSync(home.root).sort()).toEqual(['cordis.patch.yml', 'plugins']);
});

test("while a change is under way it needs the user's word, even with --force, and keeps the change", () => {
  const p = project().shaped();
  const state = p.read(STATE);
  p.userSays('Start.');
  const { commandArgs } = p.ok('uninstall', '--force', IN_CLAUDE).continuation.options[0];
  expect(p.run(...commandArgs.slice(1), IN_CLAUDE).codes).toEqual(['approval-needs-turn']);
  expect(p.exists(SKILL)).toBe(true);
  p.userSays();
  p.ok(...commandArgs.slice(1), IN_CLAUDE);
  expect(p.exists('.claude')).toBe(false);
  expect(p.read(STATE)).toBe(state);
});

test('a record that names a file outside the project removes nothing there', () => {
  const p = project({ git: false });
  const record = JSON.parse(p.read('.comet/installed.json'));
  record.files['../outside.md'] = record.files[SKILL];
  p.write({ '../outside.md': p.read(SKILL), '.comet/installed.json': JSON.stringify(record) });
  expect(p.ok('uninstall').codes).toContain('file-foreign');
  expect(p.exists('../outside.md')).toBe(true);
});
