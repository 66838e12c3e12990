import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { project, REPOSITORY } from '../support/project.ts';

const SKILL = '.claude/skills/comet/SKILL.md';
const CONFIG = '.comet/config.yaml';
const fresh = (files = {}) => project({ init: false, git: false, files });

test('update removes the files of a workflow that the config no longer lists', () => {
  const p = fresh();
  expect(p.run('update').codes).toEqual(['not-installed']);
  p.ok('init', '--workflow', 'native,flow');
  p.edit(CONFIG, '[native, flow]', '[native]');
  expect(p.ok('update', '--dry-run').removed).toContain('.claude/skills/flow-comet/SKILL.md');
  expect(p.exists('.claude/skills/flow-comet')).toBe(true);
  p.ok('update', { cwd: 'src' });
  expect(fs.readdirSync(p.file('.claude/skills'))).toEqual(['comet', 'comet-any', 'comet-native']);
});

test('update changes the language, for the platforms that it is given', () => {
  const p = fresh();
  p.ok('init', '--platform', 'claude,kiro');
  const config = p.read(CONFIG);
  p.ok('update', '--language', 'zh-CN', '--platform', 'claude');
  expect(p.read(CONFIG)).toBe(config.replace('language: en', 'language: zh-CN'));
  expect(p.read(SKILL)).toMatch(/\p{Script=Han}/u);
  expect(p.read('.kiro/skills/comet/SKILL.md')).not.toMatch(/\p{Script=Han}/u);
  expect(p.run('update', '--platform', 'codex').codes).toEqual(['platform-absent']);
});

test('a file that was overwritten comes back when Comet goes', () => {
  const p = fresh({ [SKILL]: 'Theirs.' });
  const before = p.contents();
  expect(p.ok('init', '--skip-existing').codes).toEqual([]);
  expect(p.ok('init', '--purge', '--yes').codes).toEqual(['file-kept']);
  expect(p.ok('update', '--overwrite').codes).toEqual(['file-backed-up']);
  expect(p.read(SKILL)).toContain('comet new');
  p.ok('uninstall');
  expect(p.contents()).toEqual(before);
});

test("fcomet --purge needs --yes, and resets only Comet's own files", () => {
  const [ours, theirs] = ['flow-comet', 'mine'].map((name) => `.claude/skills/${name}/SKILL.md`);
  const p = fresh({ [theirs]: 'Theirs.' });
  const fcomet = (...args) =>
    spawnSync(process.execPath, [path.join(REPOSITORY, 'dist/fcomet.cjs'), ...args], { cwd: p.root, env: p.env })
      .status;
  fcomet('--yes');
  const installed = p.contents();
  p.write({ [ours]: 'Edited.' });
  expect(fcomet('--purge')).toBe(64);
  expect(fcomet('--purge', '--yes')).toBe(0);
  expect(p.contents(/backups/)).toEqual(installed);
});

test.each([
  ['imports', (p) => p.write({ 'CLAUDE.md': 'See @AGENTS.md.\n', 'GEMINI.md': '@./AGENTS.md\n' })],
  ['links', (p) => ['CLAUDE.md', 'GEMINI.md'].map((name) => fs.symlinkSync('AGENTS.md', p.file(name)))],
])('hosts that reach AGENTS.md through %s get the rule once', (_, arrange) => {
  const p = fresh({ 'AGENTS.md': '# Ours\n' });
  arrange(p);
  const before = p.contents();
  p.ok('init', '--platform', 'claude,codex,gemini');
  const copies = Object.entries(p.contents()).flatMap(([file, text]) =>
    (text.match(/While a Comet change is active/g) ?? []).map(() => file),
  );
  expect(copies).toEqual(['AGENTS.md']);
  p.ok('uninstall');
  expect(p.contents()).toEqual(before);
});

test.each([
  [['--checks', 'none', '--verifier', 'subagent'], { checks: [], verifier: { runner: 'subagent' } }],
  [
    ['--checks', 'test=cd a; make; lint=eslint .', '--verifier-command', 'node "my judge.js"'],
    {
      checks: [
        { id: 'test', run: 'cd a; make' },
        { id: 'lint', run: 'eslint .' },
      ],
      verifier: { runner: 'command', command: ['node', 'my judge.js'] },
    },
  ],
])('init takes %j', (flags, config) => {
  const p = fresh({ 'go.mod': '' });
  p.ok('init', ...flags);
  expect(load(p.read(CONFIG))).toMatchObject(config);
  expect(p.ok('init').files).toEqual([]);
});
