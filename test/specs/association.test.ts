import { load } from 'js-yaml';
import { describe, expect, test } from 'vitest';
import { matchTask } from '../../src/documents/match-task.ts';
import { deltaFindings, parseNativeDelta } from '../../src/documents/native-delta.ts';
import { specBaseOf } from '../../src/documents/spec-base.ts';
import { splitSections } from '../../src/documents/spec-sections.ts';
import { sha256 } from '../../src/engine/digest.ts';
import { CANONICAL, EXPORT, folderOf, targetOf, team } from './support.ts';

const ASSOCIATION = `${folderOf('tabs')}/capability-association.yaml`;
const DELTA = `${folderOf('tabs')}/specs/export/delta.yaml`;
const associated = (options) =>
  team(options).begin('tabs', '--capability', 'export').edit(targetOf('tabs'), 'by commas', 'by tabs');

test('an associated change starts from the canonical spec, and Comet keeps its delta', () => {
  const p = associated();
  expect(load(p.read(ASSOCIATION))).toMatchObject({
    schema: 'comet.capability-association.v1',
    status: 'explicit',
    current_spec: CANONICAL,
    current_hash: sha256(EXPORT),
  });
  expect(p.refusal(ASSOCIATION)).not.toBeNull();
  expect(p.refusal(DELTA)).toBeNull();

  const scenarios = ({ acceptance }) => acceptance.slice(2).map(({ text }) => text.split(' ')[0]);
  const operations = () => load(p.read(DELTA)).operations.map(({ id, operation }) => `${operation} ${id}`);
  expect(scenarios(p.ok('next'))).toEqual(['Two']);
  expect(operations()).toEqual(['modify export.csv']);
  p.edit(
    targetOf('tabs'),
    /$/,
    '\n## Requirement: export.zip\n\nBig files are zipped.\n\n### Scenario: Big\n\nA zip.\n',
  );
  expect(scenarios(p.ok('next'))).toEqual(['Two', 'Big']);
  p.remove(DELTA);
  p.ok('next');
  expect(operations()).toEqual(['modify export.csv', 'add export.zip']);

  p.edit(DELTA, /^#.*\n/, '# Mine now.\n').finish('tabs');
  expect(p.read(CANONICAL)).toMatch(/by tabs[\s\S]*zipped/);
});

test('a delta that somebody edited is checked, and never overwritten', () => {
  const p = associated();
  p.ok('next');
  const edited = p.edit(DELTA, 'by tabs', 'by bars').read(DELTA);
  expect(p.run('next')).toMatchObject({
    exitCode: 65,
    findings: [{ code: 'delta-disagrees', path: DELTA, line: 11 }, { code: 'delta-optional' }],
  });
  expect(p.read(DELTA)).toBe(edited);
});

test("a delta's base_requirements stand in for a base that is lost", () => {
  const p = associated({ git: false });
  p.ok('next');
  const delta = p.read(DELTA);
  p.begin('later').write({
    [targetOf('later')]: p.read(targetOf('tabs')),
    [`${folderOf('later')}/specs/export/delta.yaml`]: delta,
  });
  p.remove('.comet/runtime/native/changes/later/starting-specs.json');
  p.edit(CANONICAL, 'after the table', 'after the day').finish('later');
  expect(p.read(CANONICAL)).toMatch(/by tabs[\s\S]*after the day/);
});

test('disassociating needs both guards, returns to shape and keeps the documents', () => {
  const p = associated().confirm('tabs');
  const version = ['--expected-state-version', String(p.ok('status', 'tabs').change.stateVersion)];
  const action = ['--expected-action', 'disassociate-capability'];
  const run = (...flags) => p.run('native', 'spec', 'disassociate', 'tabs', ...flags);
  const refused = [version, action, [...version, action[0], 'archive'], [...action, version[0], '1']];
  expect(refused.map((flags) => run(...flags).exitCode)).toEqual([64, 64, 64, 73]);
  expect(p.exists(ASSOCIATION)).toBe(true);

  expect(run(...version, ...action)).toMatchObject({ exitCode: 0, change: { phase: 'shape' } });
  expect([ASSOCIATION, DELTA].map(p.exists)).toEqual([false, false]);
  expect(p.read(targetOf('tabs'))).toContain('by tabs');
  expect(p.ok('next').acceptance).toHaveLength(4);
});

test('new takes a task and a language, and refuses what it cannot associate', () => {
  const p = team();
  expect(p.ok('new', 'tabs', '--task', 'Export with tabs').association).toMatchObject({ status: 'suggested' });
  expect(p.read(targetOf('tabs'))).toBe(EXPORT);
  expect(p.ok('new', 'login', '--task', 'Log in', '--language', 'zh-CN').association).toBeNull();
  expect(p.read(`${folderOf('login')}/brief.md`)).toContain('目标');
  expect(p.run('new', 'x', '--capability', 'print').codes).toEqual(['capability-unknown']);
  expect(p.run('new', 'x', '--capability', 'export', '--workflow', 'classic').codes).toEqual(['spec-native-only']);
  expect(p.exists(folderOf('x'))).toBe(false);
});

test.each([
  ['Quote fields in CSV exports', 'csv-export', 'high'],
  ['Import faster', 'csv-import', 'medium'],
  ['登录失败后锁定账户', 'login', 'low'],
  ['Fix the CSV', undefined, undefined],
  ['Add dark mode for the user', undefined, undefined],
])('the task "%s" suggests %s', (task, capability, confidence) => {
  const match = matchTask(task, {
    'csv-export': 'Writes rows.',
    'csv-import': 'Reads rows.',
    login: '登录失败三次则锁定账户。',
  });
  expect([match?.capability, match?.confidence]).toEqual([capability, confidence]);
});

describe('a delta written by hand', () => {
  const base = specBaseOf(EXPORT);
  const hash = sha256(EXPORT.match(/## Requirement: export.csv.*(?=## Requirement)/s)[0]);
  const rename = `{id: export.csv, operation: rename, to_id: export.text, expected_hash: ${hash}}`;
  const check = (...operations) => {
    const head = `schema: comet.native.delta.v1\ncapability: export\nbase_hash: ${base.hash}\nbase_version: 1`;
    const text = `${head}\nlegacy_hash: ${base.legacy}\noperations:\n${operations.map((each) => `  - ${each}\n`).join('')}`;
    const parsed = parseNativeDelta('delta.yaml', text);
    const target = splitSections(EXPORT.replace('export.csv', 'export.text'));
    const findings =
      parsed.findings ??
      deltaFindings({ path: 'delta.yaml', text, delta: parsed.value }, { capability: 'export', target, base });
    return findings.map(({ id, line }) => `${id}:${line}`);
  };

  test.each([
    [[rename], []],
    [
      [rename, rename],
      ['delta-id-repeated:8', 'delta-id-repeated:8'],
    ],
    [[rename.replace(hash, 'a'.repeat(64))], ['delta-value:7']],
    [[rename.replace('export.text', 'Text')], ['value-invalid:7']],
    [[rename.replace('rename', 'remove')], ['key-unknown:7']],
    [[rename, '{id: export.zip, operation: add}'], ['key-missing:8']],
    [[rename, '{id: export.zip, operation: add, body: Zip.}'], ['delta-disagrees:8']],
    [[rename, `{id: export.zip, operation: remove, expected_hash: ${hash}}`], ['delta-id-unknown:8']],
    [[`{id: export.csv, operation: remove, expected_hash: ${hash}}`], ['delta-incomplete:6']],
  ])('case %#', (operations, expected) => expect(check(...operations)).toEqual(expected));
});
