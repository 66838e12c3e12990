import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { watchResults } from '../../src/evidence/test-results.ts';
import { failed, sample } from '../support/runners.ts';

/** The results of a check that printed `log` and wrote the files. */
function after(log, check = {}, written = {}, p = sample({})) {
  const watch = watchResults(p.root, { id: 'test', run: 'npm test', ...check }, p.box);
  p.write({ ...written, '../log': log });
  return watch.read(path.join(p.box, 'log'));
}

const TAP = 'TAP version 13\nok 1 - adds\nnot ok 2 - rounds\n# got 3\nok 3 - later # skip no disk\n1..3\n';
const suite = (body, counts = '') => `<?xml version="1.0"?>\n<testsuite name="Money" ${counts}>${body}</testsuite>`;
const FAILING =
  '<testcase classname="Money" name="rounds()"><failure message="3 &lt; 2">\u001b[1mtrace</failure></testcase>';
const REPORT = { report: ['out/**/*.xml'] };

test.each([TAP, `\ufeff${TAP.replaceAll('\n', '\r\n')}`, TAP.replace('not ok', '\u001b[31mnot ok\u001b[0m')])(
  'TAP is read from %j',
  (log) => {
    expect(after(log)).toEqual({
      listsPasses: true,
      tests: [
        { name: 'adds', title: 'adds', outcome: 'passed', message: '' },
        { name: 'rounds', title: 'rounds', outcome: 'failed', message: 'got 3' },
        { name: 'later', title: 'later', outcome: 'skipped', message: '' },
      ],
    });
  },
);

test('names stay unique beside a title that looks like a counter', () => {
  const names = failed(after('1..3\nnot ok - a\nnot ok - a (2)\nnot ok - a\n'));
  expect(names).toEqual(['a', 'a (2)', 'a (3)']);
});

test.each([
  ['no runner', 'Segmentation fault\n'],
  ['no plan', 'not ok 1 - a\n'],
  ['a plan that is not kept', '1..2\nnot ok 1 - a\n'],
  ['a subtest plan that is not kept', '    1..2\n    not ok 1 - a\nnot ok 1 - b\n1..1\n'],
  ['a second stream cut short', `${TAP}TAP version 13\n`],
  ['a bail out', `${TAP}Bail out! no database\n`],
  ['diagnostics without end', '1..1\nnot ok 1 - a\n  ---\n  error: x\n'],
  ['a failure without a name', '1..1\nnot ok 1\n'],
  ['go test beside it', `${TAP}--- FAIL: TestRound (0.00s)\n`],
  ['Mocha beside it', `${TAP}  2 failing\n`],
  ['pytest without its report', `${TAP}===== 1 failed, 2 passed in 0.42s =====\n`],
  ['a compiler error beside it', `src/a.ts(1,2): error TS2304: no\n${TAP}`],
  ['a script whose next step never ran', `> node --test && eslint .\n${TAP}`],
  ['a recipe that stopped', `${TAP}make: *** [Makefile:2: test] Error 1\n`],
  ['more failed packages than failed runs', TAP + 'npm error Lifecycle script `test` failed\n'.repeat(2)],
])('a log with %s has no result', (_, log) => {
  expect(after(log)).toBeNull();
});

test.each([
  ['cd spec && node --test 2>&1', true],
  ['npm run build && npm test', true],
  ['node --test -e "a && b"', true],
  ['cargo test --no-fail-fast', true],
  ['npm test && npm run lint', false],
  ['npm test; npm run lint', false],
  ['npm run test:unit && npm run test:e2e', false],
  ['npm test -- --bail', false],
])('the failures of `%s` are known to be all: %s', (run, isKnown) => {
  expect(after(TAP, { run }) !== null).toBe(isKnown);
});

test('only reports that this run wrote count, and the others are left alone', () => {
  const p = sample({ 'out/old.xml': suite(FAILING), 'out/a/new.xml': suite(FAILING) });
  expect(after('', REPORT, {}, p)).toBeNull();
  expect(after('', REPORT, { 'out/a/new.xml': `\ufeff${suite(FAILING)}` }, p).tests).toEqual([
    { name: 'Money > rounds()', title: 'rounds', outcome: 'failed', message: '3 < 2\ntrace' },
  ]);
  expect(p.exists('out/old.xml')).toBe(true);
});

test('a folder stands for its reports, in either format, and an error of a suite is a failure', () => {
  const written = {
    'out/a.tap': TAP,
    'out/b.xml': suite('<error message="no class"/>', 'errors="1"'),
    'out/c.html': '',
  };
  expect(failed(after('', { report: ['out'] }, written))).toEqual(['Money > Suite error', 'rounds']);
});

test.each([
  ['empty', ''],
  ['cut short', suite(FAILING).slice(0, -5)],
  ['of another kind', '<coverage/>'],
  ['short of a failure', suite(FAILING, 'failures="2"')],
  ['short of a test', suite(FAILING, 'tests="2"')],
  ['using an entity', '<!DOCTYPE t [<!ENTITY a "b">]><testsuite><testcase name="&a;"/></testsuite>'],
  ['nested without end', '<testsuite>'.repeat(50_000)],
])('a report that is %s leaves no result, whatever the others say', (_, text) => {
  expect(after(TAP, REPORT, { 'out/good.xml': suite(FAILING), 'out/bad.xml': text })).toBeNull();
});

test('a report with fewer failures than the log is not trusted', () => {
  expect(after(TAP, REPORT, { 'out/a.xml': suite('<testcase name="adds"/>') })).toBeNull();
});

test.each([
  ['./mvnw -B test', 'libs/money/target/surefire-reports/TEST-Money.xml', '[INFO] web ........ SKIPPED'],
  ['./gradlew test', 'money/build/test-results/test/TEST-Money.xml', "Execution failed for task ':web:compileJava'."],
])('`%s` is read from its own folders, unless a module never ran', (run, file, stopped) => {
  const written = { [file]: suite(FAILING) };
  expect(failed(after('', { run }, written))).toEqual(['Money > rounds()']);
  expect(after(stopped, { run }, written)).toBeNull();
  expect(after('', {}, written)).toBeNull();
});

test('a log beyond 32 MiB gives no result by itself, but a report still does', () => {
  const p = sample({});
  const log = path.join(p.box, 'log');
  fs.writeFileSync(log, '');
  fs.truncateSync(log, 33 * 2 ** 20);
  fs.appendFileSync(log, `\n${TAP}`);
  const watch = watchResults(p.root, { id: 'test', run: 'npm test', ...REPORT }, p.box);
  expect(watch.read(log)).toBeNull();
  p.write({ 'out/a.xml': suite(FAILING) });
  expect(failed(watch.read(log))).toHaveLength(1);
});

test("Jest's text is read when its summary confirms it", () => {
  const log = fs.readFileSync(path.join(import.meta.dirname, '../fixtures/jest-29.log'), 'utf8');
  expect(failed(after(log))).toEqual([
    'spec/broken.test.js > Test suite failed to run',
    'spec/money.test.js > money > formats',
    'spec/money.test.js > money > rounds',
  ]);
  expect(failed(after(log + log))).toHaveLength(6);
  expect(after(log.replace(/(Tests: +)2/, '$13'))).toBeNull();
  expect(after(log.slice(0, log.indexOf('Test Suites:')))).toBeNull();
});
