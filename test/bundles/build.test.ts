import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { unpackTar } from 'modern-tar';
import { expect, test } from 'vitest';
import { checkPaths } from '../../src/bundles/check-paths.ts';
import { isExecutable } from '../../src/bundles/file-kinds.ts';
import { sha256 } from '../../src/engine/digest.ts';
import { project } from '../support/project.ts';
import { KIT, PICTURE, skill } from './kit.ts';

const bare = (files) => project({ init: false, git: false, files });

test('the archive is the same whatever the time, modes, order, line ends and litter of a checkout', async () => {
  const first = bare(KIT).ok('bundle', 'kit');
  const reversed = Object.entries(KIT).reverse();
  const other = bare({
    ...Object.fromEntries(
      reversed.map(([name, text]) => [name, text === PICTURE ? text : text.replaceAll('\n', '\r\n')]),
    ),
    'kit/tidy/.DS_Store': 'x',
    'kit/tidy/node_modules/a/index.js': 'x',
  });
  for (const name of Object.keys(KIT)) {
    fs.chmodSync(other.file(name), 0o700);
    fs.utimesSync(other.file(name), 1000, 1000);
  }
  const second = other.ok('bundle', 'kit', { env: { TZ: 'Asia/Tokyo' } });
  const bytes = fs.readFileSync(second.archive);
  expect(bytes.equals(fs.readFileSync(first.archive))).toBe(true);
  expect(first.sha256).toBe(sha256(bytes));
  const entries = await unpackTar(gunzipSync(bytes));
  expect(entries.map(({ header }) => `${header.mode.toString(8)} ${header.name}`)).toEqual([
    '644 bundle.json',
    '644 hooks/greet.cjs',
    '644 protocols/release.yaml',
    '644 rules/style.md',
    '644 skills/tidy/SKILL.md',
    '644 skills/tidy/logo.png',
    '755 skills/tidy/scripts/sort.sh',
  ]);
  expect(first.manifest.files['skills/tidy/logo.png']).toBe(sha256(PICTURE));
});

test("a skill's tests stay out, wherever its manifest puts them", () => {
  const p = bare({
    'tidy/SKILL.md': skill(),
    'tidy/comet/eval.yaml': `apiVersion: comet.eval/v1alpha1
kind: SkillEvalManifest
metadata: {name: tidy}
evaluation:
  tasks:
    - {name: sort, prompt: Sort., heldBack: ../answers, expect: {commands: [{run: node check.js}]}}
`,
    'tidy/answers/check.js': 'secret answer',
  });
  const built = p.ok('bundle', 'tidy');
  expect(Object.keys(built.manifest.files)).toEqual(['skills/tidy/SKILL.md']);
  expect(built.leftOut).toEqual(['answers', 'comet/eval.yaml']);
  expect(p.write({ 'tidy/comet/eval.yaml': 'a: [' }).run('bundle', 'tidy').codes).toEqual(['yaml-invalid']);
});

test('links, secrets and paths out of the folder are refused together', () => {
  const p = bare({ ...KIT, 'kit/tidy/.env': 'A=1' }).edit('kit/bundle.yaml', 'style.md', '../README.md');
  fs.symlinkSync('../../src', p.file('kit/tidy/src'));
  expect(p.run('bundle', 'kit').codes.sort()).toEqual(['bundle-link', 'bundle-path-unsafe', 'bundle-secret']);
  p.write({ 'tidy/SKILL.md': skill(), 'tidy/notes.txt': `-----BEGIN RSA ${'PRIVATE'} KEY-----\nMIIEowIBAAKCAQEA\n` });
  expect(p.run('bundle', 'tidy').codes).toEqual(['bundle-secret']);
});

test('it says what each platform gets, and what it cannot take', () => {
  const p = bare(KIT);
  const { platforms, findings, archive } = p.ok('bundle', 'kit', '--platform', 'codex,cursor', '--dry-run');
  expect(platforms[0].files).toEqual(
    expect.arrayContaining(['.agents/skills/tidy/SKILL.md', 'AGENTS.md', '.codex/hooks.json']),
  );
  expect(findings.map(({ message }) => message)).toEqual([
    'Cursor cannot take hooks/greet.cjs (SessionStart) in this scope.',
  ]);
  expect(p.exists(archive)).toBe(false);
});

test("the archive goes neither into the skill nor over a user's file", () => {
  const p = bare({ 'tidy/SKILL.md': skill() });
  expect(p.ok('bundle', { cwd: 'tidy' }).archive).toBe(p.file('tidy-1.0.0.bundle.tgz'));
  p.write({ 'tidy/more.md': 'More.\n' }).ok('bundle', 'tidy');
  expect(p.run('bundle', 'tidy', '--out', 'tidy/a.tgz').codes).toEqual(['bundle-out-inside']);
  expect(p.run('bundle', 'tidy', '--out', 'README.md').codes).toEqual(['bundle-out-taken']);
  expect(p.run('bundle', 'src').codes).toEqual(['bundle-source-missing']);
});

test.each([
  [['a/../b'], 'unsafe'],
  [['/etc/a'], 'unsafe'],
  [['C:/a'], 'unsafe'],
  [['a\\..\\b'], 'unsafe'],
  [['a/.GIT/config'], 'unsafe'],
  [['a/nul.txt'], 'unsafe'],
  [['a/b. '], 'unsafe'],
  [['a/b', 'a/b'], 'clash'],
  [['a/b', 'A/c'], 'clash'],
  [['a/b', 'a/b/c'], 'clash'],
  [['caf\u00e9', 'cafe\u0301'], 'clash'],
])('%j is refused as %s', (paths, why) => {
  expect(checkPaths(paths).map(({ id }) => id)).toEqual([`bundle-path-${why}`]);
});

test.each([
  ['skills/a/SKILL.md', skill(), false],
  ['skills/a/SKILL.md', `${skill()}Today is !\`date\`.`, true],
  ['skills/a/SKILL.md', skill().replace('metadata:', 'hooks: {}\nmetadata:'), true],
  ['skills/a/SKILL.md', `${skill()}hooks: are a topic`, false],
  ['skills/a/SKILL.md', skill().replace('metadata:', '"\\x68ooks": {}\nmetadata:'), true],
  ['skills/a/run.py', 'print(1)', true],
  ['skills/a/notes.txt', '#!/bin/sh', true],
  ['skills/a/logo.png', '\x7fELF', true],
  ['skills/a/.claude-plugin/plugin.json', '{}', true],
])('whether %s can run follows from its name and content (%#)', (file, text, runs) => {
  expect(isExecutable(file, Buffer.from(text))).toBe(runs);
});
