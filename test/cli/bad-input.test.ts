import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BRIEF, CHANGE, project, REPOSITORY, STATE } from '../support/project.ts';

const CONFIG = '.comet/config.yaml';
const brief = `${CHANGE}/brief.md`;

function expectRefusal(p, args, exitCode, finding) {
  const before = p.contents();
  const result = p.run(...args);
  expect(result).toMatchObject({ exitCode, error: { code: finding.code } });
  expect(result.findings[0]).toMatchObject(finding);
  expect(p.contents()).toEqual(before);
  return result.findings[0].message;
}

test('a bad config is reported with its line and what to write', () => {
  const p = project();
  const cases = [
    ['native:\n  language: en\n    root: [\n', 'yaml-invalid', 3, 'Fix'],
    ['native:\n  language: en\n  clarification_mode: both\n', 'value-invalid', 3, '"batch" | "sequential"'],
    ['checks:\n  - {id: a, run: a}\n  - id: b\n    command: b\n', 'key-missing', 3, 'checks.1.run'],
    ['checks:\n  - {id: a, run: a}\n  - {id: a, run: b}\n', 'value-invalid', 3, 'an id of its own'],
    ['# A note.\nnative:\n  artifact_root: ../out\n', 'value-invalid', 3, 'inside the project'],
    ['\nverifier:\n  runner: command\n', 'value-invalid', 2, 'program'],
    ['a: 1\n<<<<<<< HEAD\nb: 1\n=======\nb: 2\n>>>>>>> main\n', 'merge-conflict', 2, 'markers'],
    ['just words\n', 'value-invalid', 1, 'Object'],
    ['- a list\n', 'value-invalid', 1, 'Object'],
  ];
  for (const [text, code, line, remedy] of cases) {
    expect(expectRefusal(p.write({ [CONFIG]: text }), ['new', 'a'], 65, { code, path: CONFIG, line })).toContain(
      remedy,
    );
  }
});

test('an empty, placeholder or wrongly encoded brief is refused', () => {
  const p = project().shaped();
  expectRefusal(p.write({ [brief]: '' }), ['next'], 65, { code: 'brief-section-missing', path: brief, line: 1 });
  p.write({ [brief]: BRIEF.replace('- Other languages.', 'TODO') });
  expectRefusal(p, ['next'], 65, { code: 'brief-section-empty', path: brief, line: 25 });
  expectRefusal(p.write({ [brief]: Buffer.from(`\ufeff${BRIEF}`, 'utf16le') }), ['next'], 65, {
    code: 'not-utf8',
    path: brief,
  });
  p.remove(brief);
  expectRefusal(p, ['next'], 65, { code: 'brief-missing', path: brief });
});

test('a broken state is reported, hides no other change, and can be restored', () => {
  const p = project().shaped();
  p.ok('new', 'other');
  p.edit(STATE, 'phase: shape', 'phase: [');
  expectRefusal(p, ['next', 'greeting'], 65, { code: 'yaml-invalid', path: STATE, line: expect.any(Number) });
  expect(p.ok('status').workflows.native.changes.map(({ error }) => Boolean(error))).toEqual([true, false]);
  expect(p.ok('next', 'greeting', '--choose', 'restore').change.status).toBe('await-user');
});

test('a newer schema is refused by name', () => {
  const p = project().shaped().edit(STATE, 'native.v1', 'native.v9');
  expect(expectRefusal(p, ['next'], 65, { code: 'schema-unknown' })).toContain('comet-harness.native.v9');
});

test('bad names and arguments are usage errors', () => {
  const p = project();
  const cases = [
    [['new', '../x'], 'name-invalid'],
    [['new', 'Big Name'], 'name-invalid'],
    [['cancel', '../x'], 'name-invalid'],
    [['status', 'missing'], 'change-unknown'],
    [['next'], 'no-change'],
    [['new'], 'operand-missing'],
    [['new', 'a', 'b'], 'operand-stray'],
    [['new', 'a', '--workflow', 'nope'], 'workflow-unknown'],
    [['next', '--summary'], 'flag-needs-value'],
    [['next', '--force'], 'flag-unknown'],
    [['next', '--input', 'nope.json'], 'input-missing'],
    [['next', '--expected-state-version', 'x'], 'flag-value'],
    [['init', '--language', 'fr'], 'flag-value'],
    [['constructor'], 'command-unknown'],
  ];
  for (const [args, code] of cases) expectRefusal(p, args, 64, { code });
});

test('a bad handoff is refused before anything runs', () => {
  const p = project().built();
  p.write({
    '../a.json': '{\n"summary": "x",\n}',
    '../b.json': '{"summary": "x", "acceptance_review": [{"id": "A9", "note": "x"}]}',
  });
  expectRefusal(p, ['next', '--input', '../a.json'], 65, { code: 'json-invalid', line: 3 });
  expectRefusal(p, ['next', '--input', '../b.json'], 65, { code: 'handoff-items-unknown' });
});

test('a taken name and a stale version are conflicts', () => {
  const p = project().shaped();
  expectRefusal(p, ['new', 'greeting'], 73, { code: 'change-exists' });
  expectRefusal(p, ['next', '--expected-state-version', '7'], 73, { code: 'version-conflict' });
  p.ok('next', '--expected-state-version', '1');
});

test('outside a project, the message says how to make or name one', () => {
  const p = project({ init: false });
  expect(expectRefusal(p, ['status'], 64, { code: 'no-project' })).toContain('comet init');
  expect(p.text('next')).toMatchObject({ status: 64, stdout: '', stderr: expect.stringContaining('comet init') });
});

test('without git the message names it, and shows no stack', () => {
  const p = project();
  fs.rmSync(`${p.env.PATH}/git`);
  const { status, stderr } = p.text('new', 'a');
  expect({ status, stderr }).toEqual({ status: 70, stderr: expect.stringMatching(/git was not found[^\n]*\n$/) });
});

test('--version and help work anywhere', () => {
  const p = project({ init: false });
  const { version } = JSON.parse(fs.readFileSync(`${REPOSITORY}/package.json`, 'utf8'));
  expect(p.text('--version').stdout).toBe(`${version}\n`);
  const commands = p.text('--help').stdout.match(/(?<=^ {2}comet )\w+/gm);
  expect(commands).toContain('next');
  for (const command of commands) expect(p.text(command, '--help').stdout).not.toMatch(/help-/);
});
