import { strayErrors } from './stray-errors.ts';
import { detailFrom, type LogReader, type ReportedTest, type TestRun } from './test-run.ts';

const SUITE = /^( *)▶ (.*)$/;
const RESULT = /^( *)([✔✖﹣⚠]) (.*?)(?: \([\d.]+ms\)( # .*)?| (# (?:SKIP|TODO)))?$/;
const SUMMARY = /^ℹ tests (\d+)$/;
const RECAP = '✖ failing tests:';

/** The `spec` reporter of Node's runner: a tree of results, the counts, and then each failure again with its error. */
export const readNodeSpec: LogReader = (lines) => {
  const runs: TestRun[] = [];
  let start = 0;
  for (const [at, line] of lines.entries()) {
    if (!SUMMARY.test(line)) continue;
    const [tests = 0, suites = 0, , failed = 0, cancelled = 0] = lines
      .slice(at, at + 5)
      .map((row) => Number(row.match(/^ℹ \w+ (\d+)$/)?.[1]));
    const { errors, end } = recapAfter(lines, at);
    const tree = lines.slice(start, at);
    const results = tree.filter((each) => RESULT.test(each));
    const found = testsOf(tree, errors);
    const crosses = results.filter((each) => each.trimStart().startsWith('✖')).length;
    if (!found || results.length !== tests + suites || crosses < failed + cancelled) return null;
    runs.push({ tests: [...found, ...strayErrors(tree)], listsPasses: true });
    start = end;
  }
  const isCutShort = lines.slice(start).some((line) => /^ *[✔✖] .* \([\d.]+ms\)$/.test(line));
  return isCutShort ? null : runs;
};

/** The errors of the tests that failed by themselves, by result line. A suite that only holds a failure has none. */
function recapAfter(lines: readonly string[], summary: number): { errors: Map<string, string[][]>; end: number } {
  const errors = new Map<string, string[][]>();
  let at = summary;
  while (/^(?:ℹ |$)/.test(lines[at] ?? 'end') && (at === summary || !SUMMARY.test(lines[at] ?? ''))) at++;
  if (lines[at] !== RECAP) return { errors, end: at };
  for (at++; /^(?:test at |\s|$)/.test(lines[at] ?? 'end'); at++) {
    const place = lines[at]?.match(/^test at (.*)/)?.[1];
    if (!place) continue;
    const result = lines[++at] ?? '';
    errors.set(result, [...(errors.get(result) ?? []), [place, ...detailFrom(lines, at + 1, /^\S/)]]);
  }
  return { errors, end: at };
}

function testsOf(tree: string[], errors: Map<string, string[][]>): ReportedTest[] | null {
  const tests: ReportedTest[] = [];
  const open: string[] = [];
  for (const line of tree) {
    const [, suiteMargin, suite = ''] = line.match(SUITE) ?? [];
    if (suiteMargin !== undefined) open.splice(suiteMargin.length / 2, open.length, suite);
    const [, margin, sign, title = '', reason, directive = reason] = line.match(RESULT) ?? [];
    if (margin === undefined) continue;
    const isParent = open.splice(margin.length / 2).length > 0;
    const detail = errors.get(line.trimStart())?.shift();
    const outcome = directive || sign === '﹣' || sign === '⚠' ? 'skipped' : sign === '✔' ? 'passed' : 'failed';
    if (outcome === 'failed' && !isParent && !detail) return null;
    if (!isParent || detail) tests.push({ path: [...open, title], outcome, detail: detail ?? [] });
  }
  return [...errors.values()].some((unplaced) => unplaced.length) ? null : tests;
}
