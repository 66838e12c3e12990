import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { watchArtifacts } from '../../src/evidence/artifacts.ts';
import { CHANGE, project } from '../support/project.ts';

const TO = `${CHANGE}/artifacts/ui`;
const MB = 1024 * 1024;
const png = (size = 16, fill = 0xfe) => Buffer.concat([Buffer.from('89504e47', 'hex'), Buffer.alloc(size - 4, fill)]);
const bare = (files = {}) => project({ init: false, git: false, files });
const sources = ({ kept }) => kept.map(({ source }) => source);

function run(p, globs, files) {
  const collect = watchArtifacts(p.root, globs);
  p.write(files);
  return collect(TO);
}

test('only what this run wrote is kept, byte for byte', () => {
  const p = bare({ 'build/stale.png': png(), 'build/again.png': png(), 'build/moved.png': png() });
  fs.utimesSync(p.file('build/again.png'), 1000, 1000);
  const collect = watchArtifacts(p.root, ['build']);
  p.write({ 'build/again.png': png(), 'build/restored.png': png(), 'elsewhere.png': png() });
  fs.utimesSync(p.file('build/restored.png'), 1000, 1000);
  fs.renameSync(p.file('build/moved.png'), p.file('build/renamed.png'));
  fs.chmodSync(p.file('build/stale.png'), 0o600);
  const sha256 = createHash('sha256').update(png()).digest('hex');
  expect(collect(TO)).toEqual({ kept: [{ path: `${TO}/again.png`, source: 'build/again.png', sha256 }], omitted: [] });
  expect(fs.readFileSync(p.file(`${TO}/again.png`))).toEqual(png());
});

test.each([
  [['*.png'], ['top.png']],
  [['out/a.png', 'out/*.png'], ['out/a.png']],
  [['o*'], ['out/a.png', 'out/deep/b.png']],
  [['{out,none}/*/*.png'], ['out/deep/b.png']],
  [['out', '!out/deep'], ['out/a.png']],
  [['app/(shop)/c.png'], ['app/(shop)/c.png']],
  [['**/*.png'], ['app/(shop)/c.png', 'out/a.png', 'out/deep/b.png', 'top.png']],
  [['.'], ['app/(shop)/c.png', 'out/a.png', 'out/deep/b.png', 'top.png']],
  [['node_modules/x'], ['node_modules/x/d.png']],
  [['missing/**', 'top.png/x'], []],
])('%j finds %j', (globs, found) => {
  const names = ['top', 'out/a', 'out/deep/b', 'app/(shop)/c', 'node_modules/x/d', '.git/e', '.comet/runtime/f'];
  const files = Object.fromEntries(names.map((name) => [`${name}.png`, png()]));
  expect(sources(run(bare(), globs, files))).toEqual(found);
});

test("names are distinct and portable, and an earlier run's files go", () => {
  const p = bare({ [`${TO}/old.png`]: png(), [`${TO}/other-check/kept.png`]: png() });
  const names = ['a/shot.png', 'b/Shot.png', 'c/首页 (1).png', 'd/nul.png'];
  const { kept } = run(p, ['**/*.png'], Object.fromEntries(names.map((name) => [name, png()])));
  const expected = ['shot.png', 'Shot-2.png', '首页-1-.png', '_nul.png'];
  expect(kept.map(({ path }) => path)).toEqual(expected.map((name) => `${TO}/${name}`));
  expect(fs.readdirSync(p.file(TO)).sort()).toEqual([...expected, 'other-check'].sort());
});

test('text is redacted and made inert, whatever its encoding', () => {
  const p = bare();
  const text = `\uFEFF\x1b[31mAPI_KEY=hunter2hunter2\x1b[0m in ${p.root}/src\r\n`;
  const { kept } = run(p, ['out'], { 'out/AGENTS.md': text, 'out/wide.txt': Buffer.from(text, 'utf16le') });
  expect(kept.map(({ path }) => [path, p.read(path)])).toEqual(
    ['AGENTS.md.txt', 'wide.txt'].map((name) => [`${TO}/${name}`, 'API_KEY=[redacted] in ./src\n']),
  );
});

test('code, pages, secrets and disguised files are named and left out', () => {
  const p = bare();
  const files = {
    'out/.env.txt': 'A=1',
    'out/binary.log': 'a\0b',
    'out/credentials.json': '{}',
    'out/index.html': '<script></script>',
    'out/logo.svg': '<svg/>',
    'out/run.js': '',
    'out/state.json': '{"cookies": [{"name": "id", "value": "1"}]}',
    'out/text.png': 'TOKEN=12345678',
  };
  expect([run(p, ['out'], files), p.exists(TO)]).toEqual([{ kept: [], omitted: Object.keys(files) }, false]);
});

test('no link is followed, to a file, to a folder or in the base of a glob', () => {
  const p = bare({ 'out/.keep': '' });
  const collect = watchArtifacts(p.root, ['out', 'linked/*.png']);
  p.write({ '../private/a.png': png() });
  fs.symlinkSync('../../private/a.png', p.file('out/a.png'));
  fs.symlinkSync('../../private', p.file('out/folder'));
  fs.symlinkSync('../private', p.file('linked'));
  expect(collect(TO)).toEqual({ kept: [], omitted: ['out/a.png', 'out/folder'] });
});

test('a destination that is a link costs no other folder its files', () => {
  const p = bare({ [`${CHANGE}/artifacts/.keep`]: '', '../private/a.txt': 'mine' });
  fs.symlinkSync(p.file('src'), p.file(TO));
  expect(sources(run(p, ['a.png'], { 'a.png': png() }))).toEqual(['a.png']);
  expect(fs.readdirSync(p.file('src'))).toEqual(['greet.js']);
  p.remove(TO);
  fs.symlinkSync(p.file('../private'), p.file(TO));
  expect(() => run(p, ['b.png'], { 'b.png': png() })).toThrow('leads outside');
  expect(fs.readdirSync(p.file('../private'))).toEqual(['a.txt']);
});

test('at most 20 files are kept, pictures first', () => {
  const shots = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`out/${index}.png`, png()]));
  const { kept, omitted } = run(bare(), ['out'], { 'out/0.log': 'log', ...shots });
  expect([kept.length, omitted]).toEqual([20, ['out/0.log']]);
});

test('at most 5 MB a file and 20 MB in all are kept', () => {
  const sizes = { a: 5 * MB + 1, b: 5 * MB, c: 5 * MB, d: 5 * MB, e: 4 * MB, f: 2 * MB, g: MB };
  const files = Object.fromEntries(Object.entries(sizes).map(([name, size]) => [`${name}.png`, png(size)]));
  const { kept, omitted } = run(bare(), ['*.png'], files);
  expect([kept.length, omitted]).toEqual([5, ['a.png', 'f.png']]);
});
