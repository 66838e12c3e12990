import { expect, test } from 'vitest';
import { mergeSpec } from '../../src/documents/merge-spec.ts';
import { specBaseOf } from '../../src/documents/spec-base.ts';
import { splitSections } from '../../src/documents/spec-sections.ts';
import { EXPORT } from './support.ts';

const PLAIN = '# Shop\n\nIt sells.\n\n## Cart\n\nHolds goods.\n\n### Limit\n\nTen.\n\n## Till\n\nTakes cash.\n';
const merge = (base, ours, theirs) =>
  mergeSpec(specBaseOf(base).sections, base.replace(...ours), base.replace(...theirs));
const TABS = ['by commas', 'by tabs'];

test.each([
  ['sections that are spaced apart', PLAIN.replaceAll('\n##', '\n\n##'), ['Ten', 'Six'], ['cash', 'cards']],
  ['different sections', PLAIN, ['Ten', 'Six'], ['cash', 'cards']],
  ['an edit, and a section after it', PLAIN, ['cash', 'cards'], [/$/, '\n## Door\n\nOpens.\n']],
  [
    'a subsection, and a section in the same place',
    PLAIN,
    ['cash.\n', 'cash.\n\n### Tips\n\nNone.\n'],
    [/$/, '\n## Door\n\nOpens.\n'],
  ],
  [
    'a section, and a subsection in the same place',
    PLAIN,
    [/$/, '\n## Door\n\nOpens.\n'],
    ['cash.\n', 'cash.\n\n### Tips\n\nNone.\n'],
  ],
  ['a heading in a fence', PLAIN, ['Ten.', 'Ten.\n\n```\n## Cart\n```'], ['cash', 'cards']],
  ['a new title under the same id', EXPORT, ['csv Commas', 'csv Signs'], ['the table.', 'the day.']],
  [
    'scenarios under the title',
    '# A\n\n## Scenario: B\n\nOne.\n\n## Scenario: C\n\nTwo.\n',
    ['One', '1'],
    ['Two', '2'],
  ],
])('merges %s', (_name, base, ours, theirs) => {
  expect(merge(base, ours, theirs)).toEqual({ text: base.replace(...theirs).replace(...ours) });
});

test.each([
  ['one requirement and its scenario', EXPORT, TABS, ['a,b', 'a;b'], 'same'],
  ['a removal', EXPORT, TABS, [/## Requirement: export.name[\s\S]*/, ''], 'removed'],
  ['our removal', EXPORT, [/## Requirement: export.name[\s\S]*/, ''], TABS, 'removed'],
  ['a rename', PLAIN, ['Ten', 'Six'], ['Till', 'Desk'], 'removed'],
  ['text outside requirements', EXPORT, TABS, ['as files', 'as mail'], 'shared'],
  ['shared wording', EXPORT, TABS, ['The file is', 'Every file is'], 'shared'],
  ['shared wording in Chinese', PLAIN, ['Ten', '所有商品'], ['cash', 'cards'], 'shared'],
  ['a cross-referenced id', EXPORT, TABS, ['the table.', 'export.csv.'], 'linked'],
  ['a section that names the other', PLAIN, ['Ten', 'Ten at the Till'], ['cash', 'cards'], 'linked'],
  ['a section and its subsection', PLAIN, ['Ten', 'Six'], ['goods', 'food'], 'linked'],
  ['a new order', EXPORT, TABS, [/(## Requirement: export.csv.*)(## Requirement: export.name.*)/s, '$2\n$1'], 'doubt'],
  ['a repeated heading', `${PLAIN}\n## Till\n\nRings.\n`, ['Rings', 'Beeps'], ['Ten', 'Six'], 'doubt'],
  ['a fence left open', PLAIN, ['cash.', 'cash.\n\n```'], [/$/, '\n## Door\n\nOpens.\n'], 'doubt'],
])('stops at %s', (_name, base, ours, theirs, reason) => {
  expect(merge(base, ours, theirs).conflicts?.[0].reason).toBe(reason);
});

test('a spec has the same sections however it was saved', () => {
  const saved = `\ufeff${EXPORT.replaceAll('\n', '\r\n').trimEnd()}`;
  expect(specBaseOf(saved).sections).toEqual(specBaseOf(EXPORT).sections);
  expect(
    splitSections(saved)
      .map(({ text }) => text)
      .join(''),
  ).toBe(saved);
  expect(splitSections('## **REQUIREMENT：** `export.csv` Commas\n\nText.\n')[1].id).toBe('export.csv');
});

test('hundreds of edits merge with one of theirs, and stop only where an id is named', () => {
  const rule = (n) => `## Requirement: bill.${n}\n\nSplit ${n} cents.\n\n`;
  const base = `# Bills\n\n${Array.from({ length: 500 }, (_, n) => rule(n)).join('')}`;
  const ours = [/(?<=[1-9]) cents/g, ' pence'];
  expect(merge(base, ours, ['Split 0', 'Unlike bill.77777, refuse 0']).text).toContain('refuse 0 cents');
  const { conflicts } = merge(base, ours, ['Split 0', 'Unlike bill.77, refuse 0']);
  expect(conflicts.map(({ key }) => key)).toEqual(['bill.0', 'bill.77']);
});
