import { expect, test } from 'vitest';
import { coverageFindings, readCoverage } from '../../src/documents/coverage.ts';
import { parseMarkdown } from '../../src/documents/markdown.ts';

const EN = '| Source entry | Read status | Content | Spec location | Acceptance | Coverage status | Reason |';
const ZH = '| 来源条目与位置 | 读取状态 | 需要保留的内容 | Spec 位置 | 验收 ID | 覆盖状态 | 理由或替代关系 |';
const GOOD = { source: 'S1: prd.md', read: 'complete', content: 'Keep it', spec: 'specs/editor/spec.md', items: 'A1' };
const referents = {
  items: [{ id: 'A1' }, { id: 'A2' }],
  specs: [{ capability: 'editor', headings: ['Editor', 'Scenario: A failed save'] }],
};

const row = (cells) => `| ${Object.values({ ...GOOD, status: 'covered', reason: '', ...cells }).join(' | ')} |`;
const table = (rows, header = EN) => [header, '|-|-|-|-|-|-|-|', ...rows].join('\n');
function check(body, heading = 'Source coverage') {
  const { rows, findings } = readCoverage('brief.md', parseMarkdown(`# Scope\n\n## ${heading}\n\n${body}\n`));
  return [...findings, ...coverageFindings('brief.md', rows, referents)];
}
const codes = (...args) => check(...args).map(({ id }) => id);

test.each([
  {},
  { read: '**Complete**', status: '`covered`', items: 'Ａ１、a2' },
  { read: '完整', status: '已覆盖', spec: 'specs/editor/spec.md 的保存失败场景' },
  { items: 'A1–A2', spec: '[spec](specs/editor/spec.md#scenario-a-failed-save)' },
  { spec: 'editor, Scenario: A failed save' },
  { status: 'Non goal', spec: '—', items: '', reason: 'Later.' },
  { status: 'background', spec: '', items: '-', reason: 'History.' },
])('a good entry passes: %j', (cells) => {
  expect(codes(table([row(cells)]))).toEqual([]);
  expect(codes(table([row(cells)], ZH).replaceAll('\n', '\r\n'), '来源覆盖')).toEqual([]);
});

test.each([
  [{ read: 'partial' }, 'coverage-unread'],
  [{ read: 'unavailable', status: 'background', reason: 'A dead link.' }, 'coverage-unread'],
  [{ read: 'skimmed' }, 'coverage-value'],
  [{ status: '' }, 'coverage-value'],
  [{ status: 'needs-clarification' }, 'coverage-unclear'],
  [{ content: 'TODO' }, 'coverage-no-content'],
  [{ spec: '—' }, 'coverage-no-spec'],
  [{ spec: 'brief.md' }, 'coverage-no-spec'],
  [{ items: '' }, 'coverage-no-acceptance'],
  [{ items: 'A1, A3' }, 'coverage-dangling'],
  [{ items: 'A1-9' }, 'coverage-dangling'],
  [{ spec: 'specs/viewer/spec.md' }, 'coverage-dangling'],
  [{ spec: 'specs/editor/spec.md#undo' }, 'coverage-dangling'],
  [{ spec: 'specs/editor/spec.md, Scenario: Undo' }, 'coverage-dangling'],
  [{ status: 'superseded', reason: 'By S7.' }, 'coverage-dangling'],
  [{ status: 'non-goal', reason: '无' }, 'coverage-no-reason'],
])('%j is %s, at its line', (cells, id) => {
  expect(check(table([row({ source: 'S2' }), row(cells)]))).toMatchObject([{ id, line: 8 }]);
});

test('an entry may be superseded by another, and labels are unique', () => {
  const old = row({ source: 'S2：旧版', spec: '—', items: '—', status: 'superseded', reason: '由 S1 替代' });
  expect(codes(table([row({}), old]))).toEqual([]);
  expect(codes(table([row({}), row({})]))).toEqual(['coverage-duplicate']);
});

test('columns count by title, and every table is checked', () => {
  const reversed = (line) => `|${line.split('|').slice(1, -1).reverse().join('|')}|`;
  const second = table([reversed(row({ source: 'S2', read: 'partial' }))], reversed(EN));
  expect(codes(`${table([row({})])}\n\n### More\n\n${second}`)).toEqual(['coverage-unread']);
});

test.each(['', 'All of prd.md is covered.', table([]), '| Source | Status |\n|-|-|\n| S1 | covered |'])(
  'the section without a usable table is told the format: %j',
  (body) => expect(codes(body)).toEqual(['coverage-table']),
);

test('a second table that lacks a column is not passed over', () => {
  const short = '| Source entry | Read status | Coverage status |\n|-|-|-|\n| S2 | partial | covered |';
  expect(check(`${table([row({})])}\n\n${short}`)).toMatchObject([{ id: 'coverage-table', line: 9 }]);
});

test('a brief without the section needs no table', () => {
  expect(codes('Text.', 'Notes')).toEqual([]);
});
