import fs from 'node:fs';
import { expect, test } from 'vitest';
import { CHANGE, project, STATE } from '../support/project.ts';

const ALWAYS_CLOSED = [
  STATE,
  `${CHANGE}/verification.md`,
  `${CHANGE}/specs/notes.md`,
  'docs/comet/specs/greeting/spec.md',
  'docs/comet/changes/other/brief.md',
  'docs/comet/specs/stray\r/spec.md',
  '.comet/runtime/policy.json',
  '.comet/config.yaml',
  '.comet/current-change.json',
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.claude/agents/comet-verifier.md',
];
const ALWAYS_OPEN = [
  `${CHANGE}/brief.md`,
  `${CHANGE}/specs/new/spec.md`,
  'README.md',
  'docs/a/b.md',
  'LICENSE',
  'build/out.js',
  '../elsewhere.js',
];
const refused = (p, files) => files.filter((file) => p.refusal(file) !== null);

test('with no active change the hook stays out of the way', () => {
  expect(refused(project(), ['src/greet.js', '.comet/config.yaml'])).toEqual([]);
  expect(refused(project({ init: false }), ['src/greet.js'])).toEqual([]);
});

test('in Shape, source is refused with the phase, the reason and the way forward', () => {
  const p = project().shaped();
  const source = [
    'src/new/deep.js',
    'package.json',
    'requirements.txt',
    'docs/CMakeLists.txt',
    'src/notes.md',
    'docs/conf.py',
  ];
  expect(refused(p, [...source, ...ALWAYS_CLOSED, ...ALWAYS_OPEN])).toEqual([...source, ...ALWAYS_CLOSED]);
  expect(p.refusal('src/greet.js')).toMatch(
    /is in shape.*src\/greet\.js.*requirements are agreed.*comet next greeting/,
  );
  expect(p.refusal(`${CHANGE}/specs/notes.md`)).toContain('specs/<capability>/spec.md');
});

test("in Build, source is open and Comet's files are not, whatever allow_paths says", () => {
  const p = project({ config: { hook: { allow_paths: ['.comet', 'docs', '.claude/**'] } } }).confirmed();
  expect(refused(p, ['src/greet.js', ...ALWAYS_CLOSED, ...ALWAYS_OPEN])).toEqual(ALWAYS_CLOSED);
});

test('a requirement edited in Build closes source until it is confirmed', () => {
  const p = project().confirmed().edit(`${CHANGE}/brief.md`, 'Other languages', '*Other*   languages');
  expect(p.refusal('src/greet.js')).toBeNull();
  p.edit(`${CHANGE}/brief.md`, 'nobody', 'anybody');
  expect(p.refusal('src/greet.js')).toContain('requirements changed');
});

test('after Build, a source write returns the change to Build and a document does not', () => {
  const p = project().passed();
  expect(refused(p, ALWAYS_OPEN)).toEqual([]);
  expect(p.state().phase).toBe('archive');
  expect(p.refusal('src/greet.js')).toBeNull();
  expect(p.state()).toMatchObject({ phase: 'build', status: 'active', verification_result: 'pending' });
});

test('allow_paths opens folders and globs, and document_writes: revert closes documents', () => {
  const p = project({
    config: { hook: { allow_paths: ['./notes/', 'src/*.snap'] }, native: { document_writes: 'revert' } },
  }).shaped();
  expect(refused(p, ['notes/a/b.js', 'src/a.snap', 'notes2/a.js', 'README.md'])).toEqual(['notes2/a.js', 'README.md']);
});

test('the target decides, through links, dots and any working folder', () => {
  const p = project().shaped();
  fs.symlinkSync(p.file('src'), p.file('../link'));
  fs.symlinkSync('src/missing.js', p.file('NOTES.md'));
  const edit = (cwd, tool_name, tool_input) =>
    p.hook({ hook_event_name: 'PreToolUse', cwd, tool_name, tool_input })?.permissionDecision;

  expect(refused(p, ['../link/greet.js', 'NOTES.md'])).toHaveLength(2);
  expect(edit(p.file('docs'), 'Edit', { file_path: '../docs/../src/greet.js' })).toBe('deny');
  expect(edit(p.box, 'NotebookEdit', { notebook_path: p.file('a.ipynb') })).toBe('deny');
  expect(edit(p.root, 'Read', { file_path: p.file('src/greet.js') })).toBeUndefined();
});

test('an edited or broken state keeps source closed, with or without the runtime folder', () => {
  const p = project().shaped().edit(STATE, 'phase: shape', 'phase: build');
  expect(p.refusal('src/greet.js')).toContain('state file');
  p.write({ [STATE]: '{' }).remove('.comet/runtime');
  expect(p.refusal('src/greet.js')).toContain('state file');
});

test('a broken config leaves the guard on, and can be repaired', () => {
  const p = project().shaped().write({ '.comet/config.yaml': 'checks: [' });
  expect(refused(p, ['src/greet.js', '.comet/config.yaml'])).toEqual(['src/greet.js']);
});

test('with several changes the selected one governs, and with none selected the agent must pick', () => {
  const p = project().confirmed();
  p.ok('new', 'other');
  expect(p.refusal('src/greet.js')).toContain('other is in shape');
  p.remove('.comet/current-change.json');
  expect(p.refusal('src/greet.js')).toContain('none is selected');
  p.ok('next', 'greeting');
  expect(p.refusal('src/greet.js')).toBeNull();
});

test('a new conversation hears of the active change, unless ambient_resume is off', () => {
  const start = (p) => p.hook({ hook_event_name: 'SessionStart', source: 'compact' })?.additionalContext;
  const p = project();
  expect(start(p)).toBeUndefined();
  expect(start(p.shaped())).toContain('comet status greeting');
  expect(start(p.configure({ ambient_resume: false }))).toBeUndefined();
});
