import { countOf, detailFrom, failure, type LogReader, type ReportedTest, readEach, type TestRun } from './test-run.ts';

const SUMMARY = /^Test Suites: /;
const FILE = /^(?:FAIL|PASS) (\S.*?)(?: \([\d.]+ m?s(?:, .*)?\))?$/;
const SUITE_ERROR = 'Test suite failed to run';

/** Jest's default text: each failed file with a bullet for each failure, and a summary. */
export const readJest: LogReader = (lines) => {
  const last = lines.findLastIndex((line) => SUMMARY.test(line));
  if (lines.slice(last + 1).some((line) => /^FAIL \S.*\.[cm]?[jt]sx?\b/.test(line))) return null;
  const starts = (_: string, at: number): boolean => at < last && (at === 0 || SUMMARY.test(lines[at - 2] ?? ''));
  return readEach(lines, starts, readRun);
};

function readRun(all: string[]): TestRun | null {
  const summary = all.findIndex((line) => SUMMARY.test(line));
  const [files = '', counts = ''] = all.slice(summary);
  // A long run repeats its failures at the end.
  const lines = all.slice(all.indexOf('Summary of all failing tests') + 1, summary);
  const tests: ReportedTest[] = [];
  let file = '';
  for (const [at, line] of lines.entries()) {
    file = line.match(FILE)?.[1] ?? file;
    const name = line.match(/^ {2}● (?!Console$)(.*)/)?.[1];
    if (name) tests.push(failure([file, ...name.split(' › ')], detailFrom(lines, at + 1, /^ {0,2}\S/)));
  }
  const ran = countOf(files, 'failed') + countOf(files, 'passed') + countOf(files, 'skipped');
  const isWhole =
    ran === countOf(files, 'total') &&
    counts.startsWith('Tests: ') &&
    new Set(tests.map(({ path }) => path[0])).size === countOf(files, 'failed') &&
    tests.filter(({ path }) => path[1] !== SUITE_ERROR).length === countOf(counts, 'failed');
  return isWhole ? { tests, listsPasses: false } : null;
}
