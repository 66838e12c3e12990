import { expect, test } from 'vitest';
import { parseTasks, untick } from '../../src/documents/tasks.ts';

const boxes = (source) => parseTasks(source).map(({ text, done }) => `${done ? '+' : '-'}${text}`);

test.each([
  ['every kind of list', '- [x] a\n* [ ] b\n+ [X] c\n1. [x] d\n2) [ ] e', ['+a', '-b', '+c', '+d', '-e']],
  ['any other mark as open', '- [~] a\n- [] b\n- [-] c', ['-a', '-b', '-c']],
  ['nested boxes at any depth', '- [x] a\n  - [ ] b\n\n\t\t\t- [ ] c', ['+a', '-b', '-c']],
  ['no links', '- [x](to.md)\n- [a][b]\n- [note] c', []],
  ['nothing in a closed fence', '```md\n- [ ] a\n```\n- [x] b\n  ~~~\n  - [ ] c\n  ~~~', ['+b']],
  ['nothing in a fence within a fence', '````\n```\n- [ ] a\n```\n````\n- [ ] b', ['-b']],
  ['past an unclosed fence', '- [x] a\n```\n- [ ] b', ['+a', '-b']],
  ['between an unclosed fence and a closed one', '```sh\n- [ ] a\n```sh\n- [ ] b\n```', ['-a']],
  ['nothing in a comment', '<!--\n- [ ] a\n-->\n<!-- - [ ] b -->\n- [ ] c <!-- comet-task:1 -->', ['-c']],
  ['past an unclosed comment', '<!-- note\n- [ ] a\n- [x] b <!-- comet-task:1 -->', ['-a', '+b']],
  ['comment marks in code as text', '- [ ] read `<!--`\n- [ ] read `-->`', ['-read `<!--`', '-read `-->`']],
  ['a Windows file', '\ufeff- [x] a\r\n```\r\n- [ ] b\r\n```\r\n- [ ] c\r\n', ['+a', '-c']],
])('reads %s', (_, source, expected) => {
  expect(boxes(source)).toEqual(expected);
});

test('a task knows its line', () => {
  expect(parseTasks('# Tasks\n```\nx\n```\n- [ ] a')).toEqual([
    { id: 'task-ca9781', text: 'a', whole: 'a', line: 5, done: false, test: undefined },
  ]);
});

test.each([
  ['- [ ] a (test: `npm test -- a`)', 'npm test -- a'],
  ['- [ ] 甲，测试：`npm test`', 'npm test'],
  ['- [ ] a\nTest: `make`', 'make'],
  ['- [ ] a\n\n  - **test:** `make`', 'make'],
  ['- [ ] Write the test: `a.test.js`; test: `node a.test.js`', 'node a.test.js'],
  ['- [ ] a; test: none', null],
  ['- [ ] 甲。测试：无', null],
  ['- [ ] 甲。测试：无效输入', undefined],
  ['- [ ] run `npm run test:none`, latest: `2`', undefined],
  ['- [ ] a\n  - [ ] b test: `make`', undefined],
  ['- [ ] a\n\ntest: `make`', undefined],
  ['- [ ] a\n- test: `make`', undefined],
])('the test of %j is %j', (source, command) => {
  expect(parseTasks(source)[0].test).toBe(command);
});

test('unticking changes the ticks of tasks and no other byte', () => {
  const list = (mark) =>
    `\ufeff- [${mark}] a [x]  \r\n  1. [${mark}] 😀 <!-- comet-task:1 -->\n- [~] c\n\`\`\`\n- [x] example\n\`\`\`\n* [${mark}] d`;
  expect(untick(list('x'))).toBe(list(' '));
  expect(untick(list('X'))).toBe(list(' '));
});
