import fc from 'fast-check';
import { expect, test } from 'vitest';
import { graphFindings, overlaps, ready } from '../../src/delegation/graph.ts';
import { newRecord } from '../../src/delegation/records.ts';
import { parseChildren } from '../../src/documents/children.ts';
import { parseTasks, tick } from '../../src/documents/tasks.ts';
import { delegatedTasks } from '../../src/workflows/classic/delegated.ts';

const task = (id, after = [], writes = null) => ({ id, after, writes, text: '', review: [] });
const said = (findings) => findings.map(({ id, params }) => [id, ...Object.values(params ?? {})].join(' '));

test('a repeated name, an unknown dependency and a cycle are each named', () => {
  const tasks = [task('z'), task('a', ['z', 'b']), task('b', ['c']), task('c', ['a', 'x']), task('z')];
  expect(said(graphFindings(tasks))).toEqual([
    'task-duplicate z',
    'task-dependency-unknown c x',
    'task-cycle a -> b -> c -> a',
  ]);
  expect(said(graphFindings([task('a', ['a'])]))).toEqual(['task-cycle a -> a']);
});

test('a chain of 20,000 tasks is no cycle', () => {
  const chain = Array.from({ length: 20_000 }, (_, n) => task(`t${n}`, n < 19_999 ? [`t${n + 1}`] : []));
  expect(graphFindings(chain)).toEqual([]);
});

test.each([
  ['src/a', 'src/a/b.js', true],
  ['src/a', 'src/ab', false],
  ['src/**/*.js', 'src/x/y.css', true],
  ['*.json', 'lib', true],
  ['.', 'lib', true],
  ['SRC/a.js', 'src/A.js', true],
  ['app/[id]/page.js', 'app/[id]', true],
])('%s and %s overlap: %s', (one, other, expected) => {
  expect([overlaps([one], [other]), overlaps([other], [one])]).toEqual([expected, expected]);
});

test('whatever order tasks end or fail in, none starts early, beside a rival or past the limit, and all get done', () => {
  const spec = fc.record({
    after: fc.uniqueArray(fc.nat(11), { maxLength: 3 }),
    writes: fc.option(fc.subarray(['a', 'a/x', 'b', 'c'], { minLength: 1 })),
  });
  const property = fc.property(
    fc.array(spec, { maxLength: 12 }),
    fc.integer({ min: 1, max: 4 }),
    fc.infiniteStream(fc.nat(99)),
    (specs, limit, luck) => {
      const tasks = specs.map(({ after, writes }, n) =>
        task(
          `t${n}`,
          after.filter((m) => m < n).map((m) => `t${m}`),
          writes,
        ),
      );
      const records = new Map();
      const having = (...statuses) => tasks.filter(({ id }) => statuses.includes(records.get(id)?.status));
      for (let failures = 5; having('integrated').length < tasks.length; ) {
        for (const { id, after } of ready(tasks, [...records.values()], limit)) {
          expect(after.every((other) => records.get(other)?.status === 'integrated')).toBe(true);
          records.set(id, { ...newRecord(id), status: 'out', base: 'x' });
        }
        const begun = having('out', 'returned', 'open');
        for (const one of begun)
          expect(begun.filter((other) => other !== one && overlaps(one.writes, other.writes))).toEqual([]);
        expect(having('out').length).toBeLessThanOrEqual(limit);
        const moving = having('out', 'returned');
        const record = records.get(moving[luck.next().value % moving.length].id);
        record.status =
          luck.next().value < 20 && failures-- > 0 ? 'open' : record.status === 'out' ? 'returned' : 'integrated';
      }
    },
  );
  fc.assert(property, { seed: 7, numRuns: 200 });
});

const ITEMS = [
  { id: 'A1', source: 'brief.md', text: 'It has `a`.' },
  { id: 'A2', source: 'brief.md', text: 'It has b.' },
  { id: 'A3', source: 'specs/x/spec.md', text: 'A scenario.' },
];
const V2 = 'schema: comet.native.children.v2\n';
const INDEX =
  'acceptance_index:\n  A1: {source: brief.md, text: "**A1**：It has a."}\n  A2: {source: brief.md, text: It has b.}\n';
const BOTH =
  'children:\n  - {name: a, depends_on: [], covers: [A1]}\n  - {name: b, depends_on: [a], covers: [a2, A1]}\n';

test.each([
  [V2 + INDEX + BOTH, []],
  [`\ufeff${V2}${BOTH}`.replaceAll('\n', '\r\n'), []],
  [V2.replace('v2', 'v1') + BOTH, []],
  [`${V2}children:\n  - {name: a, summary: Do it., depends_on: []}\n`, []],
  ['# Nothing yet\n', ['children-format 1']],
  [V2 + INDEX.replace('has b', 'has c') + BOTH, ['children-index 4']],
  [`${V2}${INDEX}  A3: {source: specs/x/spec.md, text: A scenario.}\n${BOTH}`, ['children-uncovered 6']],
  [V2 + BOTH.replace('a2, ', ''), ['children-uncovered 2']],
  [V2 + BOTH.replace('[A1]', '[A9]'), ['children-covers-unknown 3']],
  [`${V2}children:\n  - {name: a}\n`, ['children-aimless 3']],
  [V2 + BOTH.replace('depends_on: [a]', 'dependsOn: [a]'), ['key-unknown 4']],
  [V2 + BOTH.replace('name: a', 'name: ../a'), ['value-invalid 3']],
  [`${V2}children: []\n`, ['value-invalid 2']],
])('children.yaml %j', (text, expected) => {
  expect(
    parseChildren('children.yaml', text, ITEMS, 'brief.md').findings.map(({ id, line }) => `${id} ${line}`),
  ).toEqual(expected);
});

test('in tasks.md, only tasks that name their files or dependencies leave the order', () => {
  const text = `- [x] 1.1 Set up.
- [ ] 1.2 Left. files: \`src/a.js\`, \`./test/a\\\`
- [ ] **1.3** Right.
  文件：\`src/b.js\`
- [ ] 1.4 Both, after: 1.2, 1.3. Files: \`src/c.js\`
- [ ] 2.1 Tidy up.
- [ ] 2.2 Notes. after: none
`;
  const { tasks, findings } = delegatedTasks(parseTasks(text), {
    path: 'tasks.md',
    language: 'en',
    checks: [],
    isTestFirst: false,
    reviews: [],
  });
  expect(findings).toEqual([]);
  expect(tasks.map(({ id, after, writes }) => [id, after.join(), writes?.join()])).toEqual([
    ['1.1', '', undefined],
    ['1.2', '1.1', 'src/a.js,test/a'],
    ['1.3', '1.1', 'src/b.js'],
    ['1.4', '1.2,1.3', 'src/c.js'],
    ['2.1', '1.1,1.2,1.3,1.4', undefined],
    ['2.2', '', undefined],
  ]);
  const crlf = text.replaceAll('\n', '\r\n');
  expect(tick(crlf, '1.3')).toBe(crlf.replace('[ ] **1.3', '[x] **1.3'));
});
