import fs from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { withValuesUnder } from '../../src/documents/flat-yaml.ts';
import { classicProject } from '../support/classic.ts';
import { cloneOf, follow } from '../support/clone.ts';
import { IN_CLAUDE, project } from '../support/project.ts';

const CONFIG = '.comet/config.yaml';
const files = {
  'docs/comet/specs/greeting/spec.md': '# Greeting\n\nThe app says hello.\n',
  'docs/comet/specs/farewell/spec.md': '# Farewell\n\nThe app says goodbye.\n',
  'docs/comet/archive/2026-01-01-old/comet-state.yaml':
    'schema: comet.native.v4\nname: old\nphase: archive\narchived: true\n',
  'docs/comet/cancelled/2026-01-02-dropped/brief.md': '# Outcome\n',
  'docs/guide.md': '# Guide\n',
};
const move = (p, to = '产物 root') => p.ok('native', 'root', 'move', to, '--confirmed');

test('moves the four folders, and changes one value of the config', () => {
  const p = project({ files });
  const config =
    `\ufeff# Ours.\n${p.read(CONFIG).replace('artifact_root: docs', 'artifact_root: "docs" # here')}`.replaceAll(
      '\n',
      '\r\n',
    );
  p.write({ [CONFIG]: config });
  move(p, './work\\notes/');
  expect(p.read(CONFIG)).toBe(config.replace('"docs"', 'work/notes'));
  for (const [file, text] of Object.entries(files))
    expect(p.read(file.replace('docs/comet', 'work/notes/comet'))).toBe(text);
  expect(p.exists('docs/comet')).toBe(false);
  expect(p.text('native', 'root', 'show').stdout).toBe('work/notes\n');
});

test.each([
  ['a: 1\n', 'a: 1\nnative: {"artifact_root":"x"}\n'],
  ['native: # none\nb: 2\n', 'native: {"artifact_root":"x"} # none\nb: 2\n'],
  ['native:\n  language: en # c\n\n# d\nb: 2\n', 'native:\n  language: en # c\n  artifact_root: x\n\n# d\nb: 2\n'],
  ['native: {artifact_root: docs} # c\n', 'native: {artifact_root: "x"} # c\n'],
])('sets the root in %j', (before, after) => {
  expect(withValuesUnder(before, 'native', { artifact_root: 'x' })).toBe(after);
});

test.each([
  ['not committed', {}, (p) => move(p)],
  ['committed afterwards', {}, (p) => move(p) && p.commit()],
  ['committed before and afterwards', {}, (p) => move(p.commit()) && p.commit()],
  ['to the top, and back', {}, (p) => move(p, '.') && move(p.commit(), 'docs')],
  ['without git', { git: false }, (p) => move(p)],
  ['with a config that git ignores', { files: { ...files, '.gitignore': '.comet/\n' } }, (p) => move(p)],
])('a pass goes through a move to archive: %s', (_how, options, alter) => {
  const p = project({ files, ...options }).passed();
  alter(p);
  expect(p.ok('doctor').healthy).toBe(true);
  expect(follow(p, 'greeting')).toEqual(['confirm-archive']);
  expect(p.packets()).toHaveLength(1);
  expect(p.read(`${p.ok('root', 'show').folders.specs}/greeting/spec.md`)).toContain('by name');
});

test('a moved pass is finished in a clone', () => {
  const p = project({ files }).passed().commit();
  move(p);
  expect(follow(cloneOf(p), 'greeting')).toEqual(['confirm-archive']);
});

test('a Classic pass survives the edit of the config', () => {
  const p = classicProject({ files }).fixing().done();
  p.handOff();
  move(p);
  expect(follow(p, 'greeting')).toEqual(['confirm-archive']);
});

test('a change that begins before the move is committed has none of it in its scope', () => {
  const p = project({
    files: Object.fromEntries(Object.entries(files).map(([file, text]) => [file.replace('docs', 'old'), text])),
    config: { native: { artifact_root: 'old' } },
  });
  move(p, 'docs');
  expect(p.built().handOff().change.status).toBe('done');
  expect(p.packets()[0].scope.map((each) => each.path ?? each)).toEqual(['src/greet.js']);
});

test.each([
  ['a spec edited before it', (p) => move(p.write({ 'docs/comet/specs/farewell/spec.md': 'Other.\n' }), 'x')],
  ['a spec deleted after it', (p) => move(p, 'x') && p.remove('x/comet/specs/farewell')],
  [
    'an archive edited after it',
    (p) => move(p, 'x') && p.edit('x/comet/archive/2026-01-01-old/comet-state.yaml', 'old', 'new'),
  ],
  ['a config edited before it', (p) => move(p.write({ [CONFIG]: `${p.read(CONFIG)}extra: 1\n` }), 'x')],
])('a move does not hide %s', (_what, alter) => {
  const p = project({ files }).passed();
  alter(p);
  expect(p.ok('next').continuation.action).toBe('confirm-settings');
});

test('a target that will not do changes nothing', () => {
  const p = project({ files: { ...files, 'taken/comet/specs/a/spec.md': 'A.\n' } });
  fs.symlinkSync(p.box, p.file('link'));
  const before = p.contents(/^(?:\.git|link)\b/);
  const refusals = {
    taken: 'root-taken',
    'README.md': 'root-taken',
    '../out': 'root-outside',
    [p.box]: 'root-outside',
    link: 'root-outside',
    'docs/comet': 'root-inside',
    'docs/comet/changes/x': 'root-inside',
    '.git': 'root-inside',
    build: 'root-ignored',
  };
  for (const [target, code] of Object.entries(refusals))
    expect(p.run('root', 'move', target).codes, target).toEqual([code]);
  expect(p.contents(/^(?:\.git|link)\b/)).toEqual(before);
});

test('with a change active, the user is asked, and the guard follows the move', () => {
  const p = project({ files }).confirmed();
  p.userSays();
  const { continuation } = p.ok('root', 'move', 'x', IN_CLAUDE);
  const answer = continuation.options[0].commandArgs.slice(1);
  expect(p.run(...answer, IN_CLAUDE).codes).toEqual(['approval-needs-turn']);
  expect(p.exists('x')).toBe(false);
  p.userSays();
  p.ok(...answer, IN_CLAUDE);
  expect(p.refusal('x/comet/specs/farewell/spec.md')).not.toBeNull();
  expect(p.refusal('src/greet.js')).toBeNull();
});

test.each([
  ['with its config', () => undefined],
  ['whose config is lost', (p) => p.remove(CONFIG)],
])('init --root leaves the changes of a project %s where they are', (_which, alter) => {
  const p = project().shaped();
  alter(p);
  expect(p.ok('native', 'init', '--root', 'x').codes).toContain('root-kept');
  expect(load(p.read(CONFIG)).native.artifact_root).toBe('docs');
  expect(p.ok('status').change.name).toBe('greeting');
});

test('a reopened change returns to its archive folder under the new root', () => {
  const p = project().built();
  const { changeDir } = p.handOff().artifacts;
  p.commit().ok('reopen', 'greeting');
  move(p, 'x');
  expect(follow(p, 'greeting')).toEqual(['builder-handoff']);
  expect(p.ok('status', 'greeting').artifacts.changeDir).toBe(changeDir.replace('docs', 'x'));
  expect(p.exists('docs/comet')).toBe(false);
});

test('the merge gate passes a branch on which the root moved', () => {
  const p = project({ files });
  p.git('switch', '-qc', 'work');
  move(p.passed().commit(), 'x');
  follow(p.commit(), 'greeting');
  p.commit().ok('ci', '--base', 'main');
});
