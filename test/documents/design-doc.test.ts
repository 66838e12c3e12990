import { expect, test } from 'vitest';
import { parseDesignDoc, withFrontMatterValues } from '../../src/documents/design-doc.ts';

const HEAD = '---\ncomet_change: board\nrole: technical-design\ncanonical_spec: openspec\n---\n';
const BODY = '# Board\n\nCards live in one table.\n';
const parse = (source) => parseDesignDoc('design.md', source, 'board');

test.each([
  ['a complete document', HEAD + BODY, []],
  ['CRLF and a BOM', `\ufeff${HEAD}${BODY}`.replaceAll('\n', '\r\n'), []],
  ['the one key that is needed', `---\ncanonical_spec: openspec\n---\n${BODY}`, []],
  ['a requirement quoted in a fence', `${HEAD}${BODY}\n~~~\n### Requirement: Move\n~~~\n`, []],
  ['a mark made twice', HEAD.replace('role', 'status: draft\nstatus: final\nrole') + BODY, []],
  ['no front matter', BODY, ['design-doc-front-matter:1']],
  ['front matter that is prose', `---\nhello\n---\n${BODY}`, ['design-doc-front-matter:1']],
  ['invalid YAML', `---\na: 1\na: 2\n---\n${BODY}`, ['yaml-invalid:3']],
  ['no canonical spec', `---\nrole: technical-design\n---\n${BODY}`, ['key-missing:1']],
  ['another change', HEAD.replace('board', 'other') + BODY, ['value-invalid:2']],
  ['another role', HEAD.replace('technical-design', 'plan') + BODY, ['value-invalid:3']],
  ['another canonical spec', HEAD.replace('openspec', 'design') + BODY, ['value-invalid:4']],
  ['placeholders', `${HEAD}# Board\n\nTODO\n`, ['design-doc-empty:6']],
  [
    'requirements',
    `${HEAD}${BODY}## ADDED Requirements\n### Requirement: Move\n#### Scenario: Drag\n`,
    [9, 10, 11].map((line) => `design-doc-requirement:${line}`),
  ],
])('the findings for %s', (_, source, expected) => {
  expect(parse(source).findings.map(({ id, line }) => `${id}:${line}`)).toEqual(expected);
});

test('the wording changes with the design, not with its format, marks or recorded divergence', () => {
  const { wording } = parse(HEAD + BODY);
  expect(wording).toEqual(['Board', 'Cards live in one table.']);
  for (const title of ['Implementation Divergence', '7. 实现偏差']) {
    const source = `${HEAD}# Board\n\nCards live\nin **one** table.\n\n## ${title}\n\nTwo tables.\n`;
    expect(parse(withFrontMatterValues(source, { status: 'final' })).wording).toEqual(wording);
    expect(parse(`${source}\n## Cache\n\nNone.\n`).wording).toEqual([...wording, 'Cache', 'None.']);
  }
});

test('the handoff hash is read where there is one', () => {
  expect(parse(HEAD + BODY).handoffHash).toBeNull();
  expect(parse(withFrontMatterValues(HEAD + BODY, { handoff_hash: 'sha256:abc' })).handoffHash).toBe('sha256:abc');
});

test.each([
  ['---\n# c\nstatus: draft # d\n---\nx\n---\n', '---\n# c\nstatus: final # d\n---\nx\n---\n'],
  ['\ufeff---\r\na: 1\r\n---\r\nx', '\ufeff---\r\na: 1\r\nstatus: final\r\n---\r\nx'],
  ['\ufeff# T\r\n', '\ufeff---\r\nstatus: final\r\n---\r\n\r\n# T\r\n'],
  ['---\nstatus: a\nstatus: b\n---\n', '---\nstatus: a\nstatus: final\n---\n'],
  ['# T\n', '---\nstatus: final\n---\n\n# T\n'],
])('marking %j keeps every other byte', (before, after) => {
  expect(withFrontMatterValues(before, { status: 'final' })).toBe(after);
});
