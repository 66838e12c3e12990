import { execSync } from 'node:child_process';
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { textHash } from '../../src/engine/digest.ts';
import { IN_CLAUDE, project } from '../support/project.ts';
import { agreed, foreignArchive, KIT, PICTURE, skill } from './kit.ts';

const NOT_TRACKED = /^\.git\/|^\.comet\/runtime\//;
const bare = (files) => project({ init: false, git: false, files });
const packed = (p, folder) => p.ok('bundle', folder, '--out', `${p.box}/${folder}.tgz`).archive;
const CLAUDE = ['--platform', 'claude'];

test('a bundle installs for each platform, runs, and is removed without a trace', () => {
  const p = bare({ ...KIT, 'AGENTS.md': '# Ours\n', '.claude/settings.json': '{\n  // ours\n  "model": "x"\n}\n' });
  const before = p.contents(NOT_TRACKED);
  const install = ['bundle', 'install', packed(p, 'kit'), '--platform', 'claude,codex'];
  const planned = p.ok(...install, '--dry-run');
  expect(p.contents()).toEqual(before);
  expect(agreed(p, ...install).files).toEqual(planned.files);

  for (const folder of ['.claude', '.agents'])
    expect(fs.readFileSync(p.file(`${folder}/skills/tidy/logo.png`))).toEqual(PICTURE);
  expect(fs.statSync(p.file('.claude/skills/tidy/scripts/sort.sh')).mode & 0o100).toBe(0o100);
  expect(p.read('.claude/rules/kit-style.md')).toBe('Keep notes sorted.\n');
  expect(p.read('AGENTS.md')).toMatch(/^# Ours\n\n<!-- bundle:kit:start -->\nKeep notes sorted/);
  expect(p.exists('.comet/protocols/release.yaml')).toBe(true);
  const { command } = JSON.parse(p.read('.codex/hooks.json')).hooks.SessionStart[0].hooks[0];
  expect(String(execSync(command, { cwd: p.root, env: p.env }))).toBe('Hello from the kit\n');
  expect(p.ok(...install)).toMatchObject({ files: [], removed: [] });
  expect(p.ok('bundle', 'list').installed).toMatchObject([{ name: 'kit', platforms: ['claude', 'codex'] }]);

  p.ok('bundle', 'remove', 'kit');
  expect(p.contents(NOT_TRACKED)).toEqual(before);
  expect(p.exists('.agents')).toBe(false);
});

test('what can run is shown first and waits for the user, and update and uninstall leave it alone', () => {
  const p = project({ files: KIT });
  const install = ['bundle', 'install', packed(p, 'kit'), ...CLAUDE];
  p.userSays('install the kit');
  const asked = p.run(...install, '--confirmed', IN_CLAUDE);
  expect(asked.codes).toEqual(['bundle-not-shown']);
  expect(asked.executables).toEqual(['hooks/greet.cjs', 'protocols/release.yaml', 'skills/tidy/scripts/sort.sh']);
  expect(asked.continuation.instructions).toContain('node runs hooks/greet.cjs on every SessionStart');
  expect(p.run(...install, '--confirmed', IN_CLAUDE).codes).toEqual(['approval-needs-turn']);
  expect(p.exists('.claude/skills/tidy')).toBe(false);
  p.userSays();
  const { files } = p.ok(...install, '--confirmed', IN_CLAUDE);
  expect(JSON.parse(p.read('.comet/installed-bundles.json')).bundles.kit.consent.provenance).toBe('user-turn');

  const own = () => files.filter((file) => !file.endsWith('settings.json')).map(p.read);
  const installed = own();
  for (const command of [
    ['update', '--overwrite'],
    ['uninstall', '--force'],
  ]) {
    p.ok(...command, '--yes');
    expect(own()).toEqual(installed);
    expect(p.read('.claude/settings.json')).toContain('greet.cjs');
  }
  p.ok('bundle', 'remove', 'kit');
  expect(p.exists('.claude/skills/tidy')).toBe(false);
});

test("a user's file is replaced only on request and comes back, and Comet's or another bundle's never is", () => {
  const mine = '.claude/skills/tidy/SKILL.md';
  const p = project({
    files: { ...KIT, 'tidy/SKILL.md': skill(), 'comet/SKILL.md': skill('comet'), [mine]: 'Mine\n' },
  });
  const install = (folder, ...more) => p.run('bundle', 'install', packed(p, folder), ...CLAUDE, ...more);
  expect(install('tidy')).toMatchObject({ exitCode: 73, codes: ['bundle-file-taken'] });
  expect(install('tidy', '--overwrite')).toMatchObject({ exitCode: 0, codes: ['file-backed-up'] });
  expect(p.read(mine)).toBe(skill());
  for (const folder of ['comet', 'kit']) expect(install(folder, '--overwrite').codes).toEqual(['bundle-file-claimed']);
  p.ok('bundle', 'remove', 'tidy');
  expect(p.read(mine)).toBe('Mine\n');
});

test("a new version drops the old one's files, but none that the user edited", () => {
  const p = bare({ 'tidy/SKILL.md': skill(), 'tidy/a.md': 'A\n', 'tidy/b.md': 'B\n' });
  p.ok('bundle', 'install', packed(p, 'tidy'), ...CLAUDE);
  p.remove('tidy');
  p.write({ 'tidy/SKILL.md': skill('tidy', '2.0.0'), '.claude/skills/tidy/b.md': 'Edited\n' });
  const updated = p.ok('bundle', 'install', packed(p, 'tidy'));
  expect(updated).toMatchObject({ removed: ['.claude/skills/tidy/a.md'], codes: ['bundle-file-left'] });
  expect(p.read('.claude/skills/tidy/SKILL.md')).toContain('2.0.0');
});

test('global scope installs in the home folder, and a required part that does not fit stops it', () => {
  const p = bare(KIT);
  const home = p.at('home').write({ '.claude/settings.json': '{}\n' });
  const global = ['--scope', 'global'];
  expect(agreed(p, 'bundle', 'install', packed(p, 'kit'), ...global)).toMatchObject({
    exitCode: 0,
    codes: ['bundle-unsupported'],
  });
  expect(home.read('.claude/settings.json')).toContain(`${home.root}/.comet/bundle-hooks/kit/greet.cjs`);
  expect(home.read('.claude/skills/tidy/SKILL.md')).toBe(skill());
  p.ok('bundle', 'remove', 'kit', ...global);
  expect(home.contents(NOT_TRACKED)).toEqual({ '.claude/settings.json': '{}\n' });
  p.write({ 'kit/bundle.yaml': `${KIT['kit/bundle.yaml']}platforms: {requires: [protocols]}\n` });
  expect(p.run('bundle', 'install', packed(p, 'kit'), ...global).codes).toContain('bundle-requires');
});

test.each([
  ['climbs out', [{ name: 'skills/tidy/../../../escape.md' }], 'bundle-path-unsafe'],
  ['is absolute', [{ name: '/escape.md' }], 'bundle-path-unsafe'],
  ['names a drive', [{ name: 'C:escape.md' }], 'bundle-path-unsafe'],
  ['is a link', [{ name: 'skills/tidy/up', type: 'symlink', linkname: '../..' }], 'bundle-link'],
  ['is a hard link', [{ name: 'skills/tidy/up', type: 'link', linkname: 'bundle.json' }], 'bundle-link'],
  ['differs only in case', [{ name: 'skills/tidy/skill.md' }], 'bundle-path-clash'],
  ['comes twice', [{ name: 'skills/tidy/SKILL.md', body: skill() }], 'bundle-path-clash'],
  ['is no part of a bundle', [{ name: 'src/greet.js' }], 'bundle-file-misplaced'],
  ['is one too many', Array.from({ length: 2100 }, (_, at) => ({ name: `skills/tidy/${at}.md` })), 'bundle-too-large'],
])('an archive with an entry that %s is refused', async (_why, entries, code) => {
  const p = bare();
  const before = p.contents();
  const result = p.run('bundle', 'install', await foreignArchive(p, entries), ...CLAUDE);
  expect(result).toMatchObject({ exitCode: 65, codes: [code] });
  expect(p.contents()).toEqual(before);
});

test('an altered, cut or oversized archive is refused', async () => {
  const p = bare();
  const codes = (file) => p.run('bundle', 'install', file, ...CLAUDE).codes;
  const altered = await foreignArchive(p, [], { files: { 'skills/tidy/SKILL.md': 'other', 'rules/a.md': 'gone' } });
  expect(codes(altered)).toEqual(['bundle-hash-differs', 'bundle-file-missing']);
  fs.truncateSync(altered, 100);
  expect(codes(altered)).toEqual(['bundle-unreadable']);
  fs.truncateSync(altered, 17 * 2 ** 20);
  expect(codes(altered)).toEqual(['bundle-too-large']);
  p.write({ 'swelling.tgz': Buffer.concat(Array(2000).fill(gzipSync(Buffer.alloc(2 ** 20)))) });
  expect(codes('swelling.tgz')).toEqual(['bundle-too-large']);
});

test("neither a project's link nor its record leads outside a bundle's places", () => {
  const p = bare({ 'tidy/SKILL.md': skill() });
  const archive = packed(p, 'tidy');
  fs.mkdirSync(`${p.box}/outside`);
  fs.symlinkSync(`${p.box}/outside`, p.file('.agents'));
  expect(p.run('bundle', 'install', archive, '--platform', 'codex').exitCode).not.toBe(0);
  expect(fs.readdirSync(`${p.box}/outside`)).toEqual([]);
  p.ok('bundle', 'install', archive, ...CLAUDE);
  p.edit('.comet/installed-bundles.json', '"files": {', `"files": {"README.md": "${textHash(p.read('README.md'))}",`);
  expect(p.ok('bundle', 'remove', 'tidy').codes).toEqual(['file-foreign']);
  expect(p.exists('README.md')).toBe(true);
});

test("a record that names a folder of the user's does not stop a removal, and the folder stays", () => {
  const p = bare({ 'tidy/SKILL.md': skill(), '.claude/skills/mine/SKILL.md': 'Mine\n' });
  p.ok('bundle', 'install', packed(p, 'tidy'), ...CLAUDE);
  p.edit('.comet/installed-bundles.json', '"binaries": {', '"binaries": {".claude/skills/mine": ""');
  expect(p.ok('bundle', 'remove', 'tidy').codes).toEqual(['bundle-file-left']);
  expect(p.read('.claude/skills/mine/SKILL.md')).toBe('Mine\n');
});
