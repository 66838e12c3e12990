import { expect, test } from 'vitest';
import { parseDelta } from '../../src/documents/delta.ts';
import { requirementHashes } from '../../src/documents/openspec-parts.ts';

const DELTA = `# Cart

## ADDED Requirements

### Requirement: Coupons
The cart SHALL take one coupon.

#### Scenario: Valid code
- **WHEN** a code is entered
- **THEN** the total falls

## MODIFIED Requirements

### Requirement: 合计
系统必须显示合计。

#### 场景：含税
- 合计含税

删除场景：未税

## REMOVED Requirements

- \`### Requirement: Wish list\`

### Requirement: Gift wrap
**Reason**: unused

## RENAMED Requirements

- FROM: \`### Requirement: Basket\`
- TO: \`### Requirement: Cart\`
`;
const parse = (source) => parseDelta('spec.md', source);
const edited = (from, to) => {
  expect(DELTA).toContain(from);
  return parse(DELTA.replace(from, to));
};

test('a delta gives its requirements and scenarios, from Windows too', () => {
  expect(parse(DELTA)).toMatchObject({
    requirements: [
      { operation: 'added', name: 'Coupons', line: 5 },
      { operation: 'modified', name: '合计', line: 14 },
      { operation: 'removed', name: 'Wish list', line: 24 },
      { operation: 'removed', name: 'Gift wrap', line: 26 },
      { operation: 'renamed', name: 'Basket', line: 31 },
    ],
    scenarios: [
      { text: 'Coupons — Valid code WHEN a code is entered THEN the total falls', line: 8 },
      { text: '合计 — 场景：含税 合计含税', line: 17 },
    ],
    findings: [],
  });
  expect(parse(`\ufeff${DELTA.replaceAll('\n', '\r\n')}`)).toEqual(parse(DELTA));
});

test.each([
  ['## ADDED Requirements', 3, ['## ADDED: Coupons', '### ADDED Requirements', '##ADDED Requirements', '## Added']],
  [
    '## ADDED Requirements',
    3,
    ['## ADDED  Requirements', '## ADDED Requirement', '## 新增需求', ' ## ADDED Requirements'],
  ],
  [
    '## MODIFIED Requirements',
    12,
    ['## CHANGED Requirements', '# MODIFIED Requirements', '## **MODIFIED** Requirements'],
  ],
  ['### Requirement: Coupons', 5, ['###Requirement: Coupons', '### ADDED Requirement: Coupons', '### 需求：Coupons']],
  ['### Requirement: Coupons', 5, ['## Requirement: Coupons', '#### Requirement: Coupons', '### Requirement：Coupons']],
  [
    '### Requirement: Coupons',
    5,
    ['**Requirement: Coupons**', '### Requirement Coupons', '### Requirement 1: Coupons'],
  ],
  [
    '#### Scenario: Valid code',
    8,
    ['### Scenario: Valid code', '####Scenario: Valid code', '**Scenario: Valid code**'],
  ],
])('a near miss of %s is told its line and spelling', (spelling, line, misses) => {
  for (const miss of misses) {
    expect(edited(spelling, miss).findings, miss).toEqual([
      { id: 'delta-heading', params: { spelling }, path: 'spec.md', line },
    ]);
  }
});

test.each([
  ['# Cart', '# Requirement tracking'],
  ['# Cart', '# Cart\n\n<!-- A note\nto self -->\n\n## Purpose\nHolds goods.'],
  ['- FROM: `### Requirement: Basket`\n- TO: `### Requirement: Cart`', 'None.'],
  ['one coupon.', 'one coupon.\n```md\n###Requirement: Example\n## ADDED: Example\n```'],
  ['Scenario: Valid code', 'Requirement is met'],
  ['the total falls', 'the total falls\n\n##### Removed\nThe old price.'],
  ['- **WHEN** a code is entered\n- **THEN** the total falls', '```gherkin\nWhen a code is entered\n```'],
])('%j may be %j', (from, to) => {
  expect(edited(from, to).findings).toEqual([]);
});

test.each([
  ['delta-ignored', 2, '# Cart', '# Cart\nThe cart SHALL be fast.'],
  ['delta-ignored', 5, '### Requirement: Coupons', '### Coupons'],
  ['delta-ignored', 3, '# Cart', '# Cart\n## Notes\nMind the rounding.'],
  ['delta-ignored', 25, 'Wish list`\n', 'Wish list`\n- Vouchers\n'],
  ['delta-ignored', 28, 'unused', 'unused\n### Vouchers'],
  ['delta-outside', 5, '## ADDED Requirements', '## Requirements'],
  ['delta-outside', 5, '## ADDED Requirements', '## Purpose'],
  ['delta-rename', 31, '- TO: `### Requirement: Cart`', ''],
  ['delta-rename', 33, 'Requirement: Cart`', 'Requirement: Cart`\n- FROM: Till\n- TO: Desk'],
  ['delta-commented', 27, '### Requirement: Gift wrap\n', '<!--\n### Requirement: Gift wrap\n-->'],
  ['never-closed', 7, 'one coupon.', 'one coupon.\n```'],
  ['never-closed', 10, 'one coupon.', 'one coupon.\n```\nx\n```\n```'],
  ['delta-placeholder', 5, 'The cart SHALL take one coupon.', 'TODO'],
  ['delta-placeholder', 5, 'Coupons', '<!-- name -->'],
  ['delta-no-scenario', 5, '#### Scenario: Valid code', ''],
  ['scenario-empty', 8, 'a code is entered\n- **THEN** the total falls', '<!-- condition -->\n- **THEN** TBD'],
  ['delta-heading', 11, 'the total falls', 'the total falls\n### Notes\nMind the rounding.'],
  ['delta-drop-unknown', 7, 'one coupon.', 'one coupon.\nDropped scenario: Old'],
  ['brief-blocking-question', 7, 'one coupon.', 'one coupon.\n- [blocking] How many?'],
])('%s at line %i, when %j becomes %j', (id, line, from, to) => {
  expect(edited(from, to).findings).toMatchObject([{ id, line, path: 'spec.md' }]);
});

test.each(['', '# Cart\n', '## ADDED Requirements\n'])('%j changes nothing', (source) => {
  expect(parse(source).findings).toEqual([{ id: 'delta-empty', path: 'spec.md', line: 1 }]);
});

test.each([
  [true, 'take one coupon', 'take\none  *coupon*'],
  [true, '- **WHEN** a code is entered\n-', '\n* WHEN a code is entered\n*'],
  [false, 'one coupon', 'two coupons'],
  [false, 'one coupon.', 'one coupon. <!-- or two -->'],
  [false, 'Requirement: Coupons', 'Requirement: *Coupons*'],
  [false, '## ADDED', '## MODIFIED'],
  [false, 'Requirement: Cart`', 'Requirement: Trolley`'],
  [false, '删除场景：未税', ''],
])('the wording is the same (%s) when %j becomes %j', (isSame, from, to) => {
  expect(edited(from, to).wording.join('\0') === parse(DELTA).wording.join('\0')).toBe(isSame);
});

test("a requirement's hash follows its own text only", () => {
  const spec = '## Requirements\n### Requirement: A\nOne.\n#### Scenario: S\n- x';
  const { A } = requirementHashes(spec);
  expect(A).toMatch(/^[0-9a-f]{64}$/);
  expect(requirementHashes(`\ufeff${spec}\n`.replaceAll('\n', '\r\n'))).toEqual({ A });
  expect(requirementHashes(`${spec}\n\n### Notes\nMore.`)).toEqual({ A });
  expect(requirementHashes(`${spec}\n\n---\n\n### Requirement: B\nTwo.`)).toEqual({ A, B: expect.any(String) });
  expect(requirementHashes(`${spec}y`).A).not.toBe(A);
});
