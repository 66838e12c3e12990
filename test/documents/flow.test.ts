import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseChange, parseRequirement } from '../../src/documents/flow/planning.ts';
import { parseReview } from '../../src/documents/flow/review.ts';
import { commandsIn } from '../../src/documents/flow/script.ts';
import { parseTasks, tickTasks } from '../../src/documents/flow/task-blocks.ts';
import { failuresIn, parseTest } from '../../src/documents/flow/testing.ts';

const source = (text) => ({ path: 'x.md', text });
const codes = ({ findings }) => findings.map(({ id }) => id);

test.each([
  '## Why',
  '## 1. why:',
  '## Why（为什么做）',
  '## Why · 为什么做这个变更',
  '## 为什么做',
  '# Why',
  '## **Why** ',
])('%s is the section Why', (heading) =>
  expect(codes(parseChange(source(`\ufeff# CHANGE: x\r\n\r\n${heading}\r\n\r\nIt hurts.`), 'x'))).toEqual([]),
);

test("another change's document, and an open question, are refused", () => {
  const text = '# CHANGE: x\n\n- **Change ID**: `older`\n\n## Why\n\n- [blocking] Who asked?\n';
  expect(codes(parseChange(source(text), 'x'))).toEqual(['flow-other-change', 'brief-blocking-question']);
});

test.each([
  ['headings', 'Use Given/When/Then.\n\n### AC-1 · One\n\n- **Given** a\n\n### AC-2 · Two\n\nb'],
  ['plain headings', '### One\n\na\n\n### Two\n\nb'],
  ['a list', '1. One\n   - more\n2. Two'],
  ['a labelled list under groups', '### Must\n\n- **AC-1**：One\n\n### Should\n\n- [ ] AC-2: Two'],
  ['a table', '| # | Criterion |\n|---|---|\n| AC-1 | One |\n| AC-2 | Two |'],
  ['labels above steps', '**AC-1** One\n\n- Given a\n- Then b\n\n**AC-2** Two\n\n- Given c'],
  ['bare steps', '- Given One\n- When a\n- Then b\n- Given Two\n- Then c'],
])('criteria written as %s', (_form, body) => {
  const read = parseRequirement(source(`## 用户故事\n\nA story.\n\n## 验收准则（AC）\n\n${body}\n`), 'x');
  expect(codes(read)).toEqual([]);
  expect(read.items).toMatchObject([
    { id: 'AC-1', text: expect.stringContaining('One') },
    { id: 'AC-2', text: expect.stringContaining('Two') },
  ]);
});

describe('tasks', () => {
  const block = (tag, verify = 'npm test', writes = 'a.js') =>
    `<task ${tag}>\r\n<action>Do</action><write_files>${writes}</write_files><verify>${verify}</verify>\r\n</task>\r\n`;
  const first = (text) => parseTasks('TASK.md', text).tasks[0];

  test('attributes come in any order and quotes, and comments hold no task', () => {
    const { tasks } = parseTasks(
      'T',
      `<!-- ${block('id="T00"')} -->\n${block("status='done' parallel=“true” id=T01")}`,
    );
    expect(tasks).toMatchObject([{ id: 'T01', line: 5, isParallel: true, isTicked: true }]);
  });

  test('paths lose their bullets, notes and quotes', () => {
    expect(
      first(block('id="T01"', 'x', '- `a b.js` (new)\nb/*.js,c.js # why\napp/(shop)/d.js（新增）')).writes,
    ).toEqual(['a b.js', 'b/*.js', 'c.js', 'app/(shop)/d.js']);
  });

  test.each([
    ['`npm test`', 'npm test', null],
    ['a &amp;&amp; b < c', 'a && b < c', null],
    ['a; b\nc', '(a; b) && (c)', null],
    ['CI=1 Invoke-Pester', 'CI=1 Invoke-Pester', null],
    ['grep 你好 a.txt', 'grep 你好 a.txt', null],
    ['Rscript test.R', 'Rscript test.R', null],
    ['for f in a b; do\nt $f\ndone', 'set -e\nfor f in a b; do\nt $f\ndone', null],
    ['node -e "\nx()\n"', 'set -e\nnode -e "\nx()\n"', null],
    ['N/A (non-code task)', null, null],
    ['手动测试：打开页面', null, '手动测试：打开页面'],
    ['Open the page', null, 'Open the page'],
  ])('verify %j', (verify, run, manual) => expect(first(block('id="T01"', verify))).toMatchObject({ run, manual }));

  test.each([
    ['nothing', 'flow-no-tasks'],
    [block('id="../x"'), 'flow-task-id'],
    [block('id="T01"').replace('</task>', ''), 'flow-task-unclosed'],
    [block('id="T01"', '<a command>'), 'flow-task-field'],
    [`T01[P]\n${block('id="T01"')}`, 'flow-task-parallel'],
  ])('%j is refused', (text, code) => expect(codes(parseTasks('T', text))).toEqual([code]));

  test('a task may speak of a comment', () => {
    expect(first(`${block('id="T01"').replace('Do', 'Strip <!-- marks')}<!-- end -->`).action).toBe('Strip <!-- marks');
  });

  test('ticking changes one word', () => {
    const text = block('id="T1" status="pending"') + block("status='blocked' id='T10'");
    expect(tickTasks(text, ['T10'])).toBe(text.replace('blocked', 'done'));
  });
});

test('each line of a script stands alone, in the folder that earlier lines chose', () => {
  expect(commandsIn('# all\na # one\ncd web && b \\\n  --x\nexport K=1\nc; d\n')).toEqual([
    'a',
    'cd web && b --x',
    'cd web && export K=1 && (c; d)',
  ]);
});

test('pasted output is no command', () => {
  expect(parseTest(source('## 验证命令\n\n```\n$ make\nok 1\n```\n\n```\ntests 3\n```\n'), 'x').commands).toEqual([
    'make',
  ]);
});

test('no criterion is lost where the forms are mixed', () => {
  const text = '## Stories\n\nOne.\n\n## AC\n\n### AC-1 · A\n\na\n\n- AC-3: b\n\n### Errors\n\n- NaN throws\n';
  expect(parseRequirement(source(text), 'x').items.map(({ id, text }) => `${id} ${text}`)).toEqual([
    'AC-1 A: a',
    'AC-3 b',
    'AC-4 Errors: NaN throws',
  ]);
});

test('TEST.md needs a command or a script', () => {
  expect(codes(parseTest(source('## 验证命令\n\n```sh\n# none\n```\n'), 'x'))).toEqual(['flow-no-commands']);
  expect(parseTest(source('### 3. Commands\n\nRun:\n\n```\nmake\n```\n'), 'x').commands).toEqual(['make']);
});

describe('review', () => {
  const remarks = (body) =>
    parseReview(source(`# REVIEW\n\n- **审查者**: AI\n\n## Notes\n\nChecked.\n\n${body}\n`), 'x').remarks;

  test.each([
    ['- **Leak** in a', false],
    ['1. 🔴 Leak in a', true],
    ['Major: leak in a', false],
    ['### F-1 Leak\n\n- **Symptom**: a\n- more', false],
    ['## 发现\n\n### Critical\n\nIt leaks.', true],
    ['## Findings\n\n### Critical (1)\n\n#### Leak in a\n\nText.', true],
    ['## Findings\n\n- 无法处理空名字', false],
    ['## Findings\n\n- No check on the name', false],
    ['### Critical\n\n- 没有校验输入，导致 SQL 注入', true],
    ['### Critical (must fix)\n\n- Nothing checks the password', true],
    ['### Critical issues\n\n- Status: 500 on empty input', true],
    ['### Critical\n\nToken leaks. Not [fixed] yet', true],
    ['- Token leaks (Severity: Critical)', true],
    ['| What | Level |\n|---|---|\n| Leak | Critical |', true],
    ['```markdown\n### 🔴 R1 · Leak\n**Symptom**: a\n```', true],
  ])('%j is one finding', (body, isCritical) =>
    expect(remarks(body)).toMatchObject([{ disposition: null, isCritical }]),
  );

  test.each([
    '## Findings\n\n### Critical\n\nNone.\n\n### Major\n\n- **无**\n\n### 🟢 Minor\n\nNo issues found.',
    '## 总结\n\n- Critical 项：0\n- Minor: 2 (see above)\n- **下一步**: verify',
    '- **Security**: ✅ fine\n- **循环依赖**：无',
    '| Risk | 🔴 | 🟡 |\n|---|---|---|\n| Security | 0 | 1 |',
    '## Lessons\n\n- **Quote** names',
  ])('%j is none', (body) => expect(remarks(body)).toEqual([]));

  test("one finding's disposition is not its neighbour's, and a conclusion against the change is escalated", () => {
    const body = '## Findings\n\n### In the parser\n\n- Typo [fixed]\n- Leak\n\n## End\n\n**Conclusion**: BLOCKED';
    expect(remarks(body).map(({ disposition }) => disposition)).toEqual(['fixed', null, 'escalated']);
  });

  test("a template's own lines are no review, though Comet has filled in the name", () => {
    const template = '# REVIEW\n\n## Spec\n\nSee `.specs/<id>/TEST.md` of <YYYY-MM-DD>\n';
    const text = template.replace('<id>', 'x').replace('<YYYY-MM-DD>', '2026-01-02');
    expect(codes(parseReview({ path: 'R', text, template }, 'x'))).toEqual(['flow-review-empty']);
  });

  test('a finding whose title is in bold is read as one with a heading', () => {
    const body = (title) => `## Findings\n\n${title('It leaks')}\n\nA file. [fixed]\n\n${title('It hangs')}\nAlways.`;
    const found = (title) => parseReview(source(body(title)), 'x').remarks;
    expect(found((title) => `**${title}**`)).toEqual(found((title) => `### ${title}`));
    expect(found((title) => `**${title}**`).map(({ disposition }) => disposition)).toEqual(['fixed', null]);
  });

  test('a disposition may stand anywhere in its finding', () => {
    const body = '- **A**\n  - later 【转待办】\n- **B** [Fixed]\n\n### 🟡 C is slow\n\nText [升级]';
    expect(remarks(body).map(({ disposition }) => disposition)).toEqual(['deferred', 'fixed', 'escalated']);
  });
});

test.each([
  ['## AC-1 · a\n\n- **结果**: ❌ 失败', ['AC-1']],
  ['#### UAT-2 · a\n\n- Actual: failed, cut off', ['UAT-2']],
  ['| id | case | result |\n|-|-|-|\n| UAT-1 | a | 不通过 |\n| UAT-2 | Failed login | ✅ |', ['UAT-1']],
  ['- AC-3: FAIL', ['AC-3']],
  ['### UAT-1 try\n\n❌ Failed: crashes\n\n### UAT-2\n\n- [x] ❌ failed', ['UAT-1', 'UAT-2']],
  ['### UAT-1 try\n\n**Result**: Did not pass\n\n### UAT-2 · try — FAILED', ['UAT-1', 'UAT-2']],
  ['### UAT-1\n\n- Result: ❌ failed\n- Status: pass to the team', ['UAT-1']],
  ['### UAT-1\n\n- Failed logins are counted\n- Result: passed', []],
  ['## 结论\n\n未通过，需返工。', ['UAT']],
  ['## AC-1 · Failed login\n\n- **验证**: 0 failed\n- **结果**: ✅ 通过', []],
  ['## AC-1\n\n- Result: failed\n\n## AC-1 again\n\n- Result: passed', []],
  ['**Conclusion**\n\nDid not pass', ['UAT']],
  ['**AC-1 · a**\n**Steps:**\n- Open it\n**Result**: failed', ['AC-1']],
  ['**AC-1 · Fails on empty input**\n\n- Result: passed', []],
  ['**AC-1: did not pass**\n\n**AC-2: passed**', ['AC-1']],
  ['**AC-1**\n\n- Result: passed\n\n**Overall**\n\n- Result: failed', ['UAT']],
  ['## AC-1\n\n**Actual**\n\nFailed twice\n\n**Notes**\n\nFine', ['AC-1']],
  ['## AC-1\n\n**Result**\n\nPassed\n\n**Notes**\n\nFailed logins are counted', []],
  ['## AC-1\n\n**Failed**', ['AC-1']],
])('the failures in %j', (text, ids) => expect(failuresIn(text).map(({ id }) => id)).toEqual(ids));

describe('any text', () => {
  const pieces = [
    '# ',
    '## Why',
    '## AC',
    '## 验证命令',
    '### Critical',
    '### AC-1',
    '#### UAT-1',
    '- ',
    '**',
    '```',
    '|',
    '|-|',
    '<task id="T1">',
    '</task>',
    '<verify>',
    '</verify>',
    '<!--',
    '-->',
    '[fixed]',
    '❌',
    'Result:',
    ' a',
    '\n',
    '\n',
    '\n\n',
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: 'max' }).map((parts) => parts.join(''));
  const readAll = (text) => [
    ...[parseChange, parseRequirement, parseReview, parseTest].map((parse) => parse(source(text), 'x')),
    parseTasks('x.md', text),
    failuresIn(text),
  ];

  test('is read the same with CRLF and a byte-order mark', () => {
    const same = (text) => expect(readAll(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual(readAll(text));
    fc.assert(
      fc.property(texts, (text) => void same(text)),
      { seed: 8, numRuns: 400 },
    );
  });
});
