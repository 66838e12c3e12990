import { expect, test } from 'vitest';
import { taskViews } from '../../src/dashboard/read/tasks.ts';
import { lineFinder } from '../../src/dashboard/read/trace-lines.ts';

const numbers = Array.from({ length: 600 }, (_, n) => n);

test('each of many items is traced to its line, across long prose, until the document ends', () => {
  const prose = (n) => (n % 2 ? '' : 'Far too many words. '.repeat(150));
  const source = numbers.map((n) => `### Scenario: Bill ${n} splits\n\n${prose(n)}\n\n`).join('');
  const texts = [...numbers.map((n) => `Bill ${n} splits`), 'Nowhere'];
  expect(lineFinder(source)(texts)).toEqual([...numbers.map((n) => 4 * n + 1), null]);
});

test('a task is as deep as its longest chain, in whatever order the plan has them', () => {
  const chain = numbers.map((n) => ({ id: `t${n}`, after: n ? [`t${n - 1}`, 't0'] : [] })).reverse();
  const cycle = [
    { id: 'a', after: ['b', 't5'] },
    { id: 'b', after: ['a'] },
  ];
  const tasks = [...chain, ...cycle].map((task) => ({ ...task, review: [] }));
  const views = taskViews({ delegation: null, acceptance: [] }, tasks);
  expect(views.map(({ depth }) => depth)).toEqual([...numbers.toReversed(), 0, 0]);
});
