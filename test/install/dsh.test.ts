import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { project } from '../support/project.ts';

const LOADER = 'plugins/comet-harness.mjs';
const LIST = 'cordis.patch.yml';
const INIT = ['init', '--yes', '--platform', 'dsh'];

function withHome() {
  const p = project({ init: false });
  const home = p.at('home/.dsh');
  return { p, home, ours: { insert: [{ id: 'comet-harness', name: pathToFileURL(home.file(LOADER)).href }] } };
}

test("init mounts the loader in dsh's folder, says so, and has nothing to do the second time", () => {
  const { p, home, ours } = withHome();
  const outside = [home.file(LOADER), home.file(LIST)];

  expect(p.ok(...INIT, '--dry-run').files.slice(-2)).toEqual(outside);
  expect(home.exists('.')).toBe(false);
  expect(p.text(...INIT).stdout).toContain(home.file(LIST));
  expect(load(home.read(LIST))).toEqual([ours]);
  expect(home.exists(LOADER)).toBe(true);
  expect(Object.values(p.contents()).join()).not.toContain(p.box);
  expect(p.ok(...INIT).files).toEqual([]);
});

test.each([
  ['comments and an empty list', '# Mine\n[]\n', '# Mine\n', []],
  [
    'an expression',
    '- id: a\n  disabled: !!js true',
    '- id: a\n  disabled: !!js true\n',
    [{ id: 'a', disabled: true }],
  ],
  ['an indented list', '  - id: a\r\n', '  - id: a\r\n', [{ id: 'a' }]],
])('a patch file with %s keeps them', (_, saved, kept, entries) => {
  const { p, home, ours } = withHome();
  home.write({ [LIST]: saved });
  p.ok(...INIT);
  expect(home.read(LIST).startsWith(kept)).toBe(true);
  expect(load(home.read(LIST).replace('!!js', ''))).toEqual([...entries, ours]);
  expect(p.ok(...INIT).files).toEqual([]);
});

test.each(['[{"id": "a"}]\n', 'id: a\n', '- id: [\n'])('a patch file of %j stops the whole installation', (saved) => {
  const { p, home } = withHome();
  home.write({ [LIST]: saved });
  expect(p.run(...INIT).findings).toMatchObject([{ code: 'not-a-block-list', path: home.file(LIST) }]);
  expect(home.contents()).toEqual({ [LIST]: saved });
  expect(p.exists('.comet/config.yaml')).toBe(false);
});

test('DSH_HOME is honoured, and a patch file that is a link stays one', () => {
  const { p, home } = withHome();
  const other = p.at('other').write({ 'dotfiles.yml': '- id: a\n' });
  fs.symlinkSync('dotfiles.yml', other.file(LIST));
  p.ok(...INIT, { env: { DSH_HOME: other.root } });
  expect(other.read('dotfiles.yml')).toContain(path.basename(LOADER));
  expect(home.exists('.')).toBe(false);
});

test("a plain init in a team's project mounts the loader only for someone who has dsh", () => {
  const { p, home } = withHome();
  p.ok(...INIT);
  home.remove('.');
  p.ok('init', '--yes');
  expect(home.exists('.')).toBe(false);
  home.write({ 'settings.yaml': '' });
  expect(p.ok('init', '--yes').files).toEqual([home.file(LOADER), home.file(LIST)]);
});

test("another host's installation leaves dsh's folder alone", () => {
  const { p, home } = withHome();
  home.write({ [LIST]: '[]\n' });
  p.ok('init', '--yes', '--platform', 'opencode');
  expect(home.contents()).toEqual({ [LIST]: '[]\n' });
});
