import fs from 'node:fs';
import { expect, test } from 'vitest';
import { textHash } from '../../src/engine/digest.ts';
import { project } from '../support/project.ts';

const RECORD = '.comet/installed.json';
const SETTINGS = '.claude/settings.json';

test.each([['update'], ['uninstall', '--force']])("%s leaves a user's files that the record names", (...command) => {
  const mine = { 'a.md': 'a\n', 'b.md': 'b\n', 'c.md': 'c\n', 'd.md': 'd\n', 'empty.md': '', '../e.md': 'a\n' };
  const p = project({ git: false }).write(mine);
  const record = JSON.parse(p.read(RECORD));
  Object.assign(record.files, { 'a.md': textHash('a\n'), 'b.md': 'another', '../e.md': textHash('a\n') });
  record.starters['c.md'] = { hash: textHash('c\n') };
  record.entries.push('d.md', 'empty.md');
  record.edits['d.md'] = { added: ['d'] };
  expect(p.write({ [RECORD]: JSON.stringify(record) }).ok(...command).codes).toContain('file-foreign');
  for (const [file, text] of Object.entries(mine)) expect(p.read(file)).toBe(text);
});

test.each([
  ['{', '{\n<<<<<<< HEAD'],
  ['"added": [', '"added": 3, "was": ['],
])('a record with %s turned into %j stops every command', (from, to) => {
  const p = project({ git: false }).edit(RECORD, from, to);
  const before = p.contents();
  for (const command of ['init', 'update', 'uninstall'])
    expect(p.run(command)).toMatchObject({ exitCode: 65, codes: ['install-record-damaged'] });
  expect(p.contents()).toEqual(before);
});

test("an uninstall keeps a clone's own line ends", () => {
  const settings = '{\n  "hooks": {\n  }\n}\n';
  const p = project({ init: false, git: false, files: { [SETTINGS]: settings } });
  p.ok('init');
  p.write({ [SETTINGS]: p.read(SETTINGS).replaceAll('\n', '\r\n') }).ok('uninstall');
  expect(p.read(SETTINGS)).toBe(settings.replaceAll('\n', '\r\n'));
});

test.skipIf(process.platform === 'win32')('only their owner can read the backups', () => {
  const p = project({ git: false }).write({ '.claude/skills/comet/SKILL.md': 'Mine.' });
  p.ok('update', '--overwrite');
  expect(fs.statSync(p.file('.comet/backups')).mode & 0o777).toBe(0o700);
});

test('local settings that the user has filled stay out of git', () => {
  const p = project({ git: false }).edit('.claude/settings.local.json', '{', '{"env": {"KEY": "secret"},');
  p.ok('uninstall');
  expect(p.read('.claude/.gitignore')).toBe('settings.local.json\n');
});

test.each([
  ['update', 1],
  ['uninstall', 0],
])('after a merge that doubled the rule, %s leaves %i', (command, count) => {
  const p = project({ init: false, git: false });
  p.ok('init', '--platform', 'codex');
  const block = p.read('AGENTS.md');
  p.write({ 'AGENTS.md': `<!-- comet:end -->\n\n${block}\nMine.\n\n${block}` }).ok(command);
  expect(p.read('AGENTS.md').split(block)).toHaveLength(count + 1);
  expect(p.read('AGENTS.md')).toMatch(/\n\nMine\.\n$/);
});
