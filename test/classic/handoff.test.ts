import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { parseMarkdown } from '../../src/documents/markdown.ts';
import { handoffHash, handoffPackage, handoffSources, isHandoffCurrent } from '../../src/workflows/classic/handoff.ts';
import { project } from '../support/project.ts';

const FOLDER = 'docs/openspec/changes/demo';
const FILES = { 'proposal.md': 'p\n', 'design.md': 'd\n', 'tasks.md': '- [ ] t\n', 'specs/a/spec.md': 's\n' };
const VECTOR = 'ce7d8331bb47d50808aac29434819e0bc30278c103eba4cbbbe2bc1cbad93fe5';
const MANIFEST = '.comet/handoff/design-context.json';

const sha = (text) => createHash('sha256').update(text).digest('hex');
const overHashes = (folder, hashes) =>
  sha(hashes.map(([name, hash]) => `path:${folder}/${name}\nsha256:${hash}`).join('\n'));
/** What the existing tool records for these bytes in this order. */
const theirs = (files) =>
  overHashes(
    FOLDER,
    Object.entries(files).map(([name, text]) => [name, sha(text)]),
  );

function change(files = FILES) {
  const p = project({ init: false, git: false });
  const sources = () => handoffSources(p.root, FOLDER);
  return {
    write: p.at(p.file(FOLDER)).write(files).write,
    sources,
    hash: () => handoffHash(sources()),
    current: (hash) => isHandoffCurrent(p.root, FOLDER, hash),
    pack(compression) {
      const made = handoffPackage({ name: 'demo', folder: FOLDER, sources: sources(), compression, language: 'en' });
      p.write(Object.fromEntries(made.writes.map(({ path, text }) => [path, text])));
      return { ...made, json: JSON.parse(p.read(made.context)), page: p.read(made.markdown) };
    },
  };
}

test('the hash is the known one, with ticks and CRLF too', () => {
  const c = change();
  expect(c.hash()).toBe(VECTOR);
  c.write({ 'tasks.md': '- [x] t\r\n', 'proposal.md': 'p\r\n' });
  expect(c.hash()).toBe(VECTOR);
  expect(c.current(`sha256:${VECTOR}`)).toBe(true);
});

test.each([...Object.keys(FILES), 'specs/b/spec.md', 'specs/a/deep/spec.md'])('writing %s is drift', (file) => {
  const c = change();
  const { hash } = c.pack('off');
  c.write({ [file]: '- [x] other\n' });
  expect(c.current(hash)).toBe(false);
  expect(c.current(c.pack('off').hash)).toBe(true);
});

test('specs come in the order of their folders, each before those inside it', () => {
  const specs = ['a', 'a/deep', 'a-b', 'B', 'greet', 'nest/deep'].map((name) => `specs/${name}/spec.md`);
  const c = change(Object.fromEntries([...specs, 'tasks.md', 'specs/a/notes.md'].map((file) => [file, 'x'])));
  expect(c.sources().map(({ path }) => path)).toEqual(['tasks.md', ...specs].map((file) => `${FOLDER}/${file}`));
});

test('a hash of the newer rule, which covers .openspec.yaml, is current until that file changes', () => {
  // Only the hashes of the real package's files are known, so it vouches for the formula that this file uses.
  const real = [
    ['proposal.md', '6796e21b3eeffd5b1aacc71e82e3b67119c915a954402cf3577e083fda892059'],
    ['design.md', 'b674e44ad8285cac95b623b15636b41d1fabab74f160b8d960e6a0b0c3620747'],
    ['tasks.md', 'b512ed4586f9d90f285862af03f5221b6c7a8ba22d15fbfcf8c62823598aa1b3'],
    ['.openspec.yaml', '1dfdca412094f24473d8b842866201ec26f200b29b17064b03f1e4982c35a7b9'],
    ['specs/web-workbench/spec.md', '0057965c41b7b4a4a667fe1bce0ba2660bb1cb234f7ddea9384fc644c0ef8238'],
  ];
  expect(overHashes('openspec/changes/feat-accounts-crud', real)).toBe(
    '95a01d4107075369280d0889b00d455e1314302a2108231472c03a59e55897a7',
  );
  const files = Object.fromEntries(real.map(([name]) => [name, '- [ ] t\n']));
  const c = change({ ...files, 'tasks.md': '- [X] t\n' });
  expect(c.current(theirs(files))).toBe(true);
  c.write({ '.openspec.yaml': 'other\n' });
  expect(c.current(theirs(files))).toBe(false);
});

test('a hash of raw bytes is current: ticked then, or made on Windows', () => {
  const ticked = { ...FILES, 'tasks.md': '- [x] t\n' };
  expect(change(ticked).current(theirs(ticked))).toBe(true);
  const crlf = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, text.replace('\n', '\r\n')]));
  expect(change(ticked).current(theirs(crlf))).toBe(true);
});

test('their package tells which files had CRLF, and that nested specs were left out', () => {
  const then = { ...FILES, 'design.md': 'd\r\n' };
  const manifest = { context_hash: theirs(then), files: Object.values(then).map((text) => ({ sha256: sha(text) })) };
  const c = change({ ...FILES, 'specs/a/deep/spec.md': 'n\n', [MANIFEST]: JSON.stringify(manifest) });
  expect(c.current(theirs(then))).toBe(true);
  c.write({ 'design.md': 'e\n' });
  expect(c.current(theirs(then))).toBe(false);
});

test('without compression every file is carried whole, its own fences included', () => {
  const design = `${'line\n'.repeat(200)}\`\`\`\`md\n\`\`\`js\nx\n\`\`\`\n\`\`\`\`\n# After`;
  const { context, json, page, hash } = change({ ...FILES, 'design.md': design }).pack('off');
  expect(context).toBe(`${FOLDER}/${MANIFEST}`);
  expect(json).toMatchObject({ change: 'demo', phase: 'design', mode: 'full', context_hash: hash });
  expect(json.files[0]).toEqual({ path: `${FOLDER}/proposal.md`, sha256: sha('p\n') });
  const quoted = parseMarkdown(page).filter(({ kind }) => kind === 'code');
  expect(quoted.map(({ lines }) => lines.join('\n'))).toEqual(['p', design, '- [ ] t', 's']);
  expect(page).toContain('\nGenerated-by: comet-handoff.sh\n');
});

test('beta carries the specs, and the rest by hash', () => {
  const { markdown, json, page, hash } = change().pack('beta');
  expect([markdown, hash]).toEqual([`${FOLDER}/.comet/handoff/spec-context.md`, VECTOR]);
  expect(json.files.map(({ role }) => role)).toEqual(['supporting', 'supporting', 'supporting', 'spec']);
  expect(parseMarkdown(page).flatMap(({ kind, lines }) => (kind === 'code' ? lines : []))).toEqual(['s']);
  expect(page).toContain(`- Source: ${FOLDER}/design.md\n- SHA256: ${sha('d\n')}\n`);
});
