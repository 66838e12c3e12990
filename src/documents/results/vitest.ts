import { countOf, detailFrom, failure, type LogReader, type ReportedTest, readEach, type TestRun } from './test-run.ts';

const START = /^ RUN {2}v\d\S* (.*)$/;
const BANNER = /^⎯+ (.+?) ⎯+$/;
const FAIL = /^ FAIL {2}(.*?)(?: \[ .* \])?$/;

/** Vitest's default text, which names the failures in sections above its summary. */
export const readVitest: LogReader = (lines) => {
  // With only a reporter that writes a file, Vitest prints neither.
  const count = (pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length;
  return count(START) === count(/^ Test Files {2}/) ? readEach(lines, (line) => START.test(line), readRun) : null;
};

function readRun(lines: string[]): TestRun | null {
  const row = (label: string): string => lines.findLast((line) => line.startsWith(`${label.padStart(11)}  `)) ?? '';
  const [files, counts] = [row('Test Files'), row('Tests')];
  if (!addsUp(files) || !(addsUp(counts) || counts.endsWith('no tests'))) return null;

  const folder = lines[0]?.match(START)?.[1] ?? '';
  const suites: ReportedTest[] = [];
  const tests: ReportedTest[] = [];
  const errors: ReportedTest[] = [];
  let section: ReportedTest[] | undefined;
  let failedSuites = 0;
  let detail: string[] = [];
  for (const [at, line] of lines.entries()) {
    const banner = line.match(BANNER)?.[1];
    if (banner && section === errors) {
      const said = detailFrom(lines, at + 1, /^⎯/);
      errors.push(failure([folder, 'Unhandled error', said.find(Boolean) ?? banner], said));
    } else if (banner?.startsWith('Failed Suites ')) [section, failedSuites] = [suites, Number(banner.slice(14))];
    else if (banner)
      section = banner.startsWith('Failed Tests ') ? tests : /^Unhandled Errors/.test(banner) ? errors : section;
    const name = section !== errors && line.match(FAIL)?.[1];
    if (!name) continue;
    // Tests with the same error are listed together, above it.
    if (!FAIL.test(lines[at - 1] ?? '')) detail = [];
    if (!FAIL.test(lines[at + 1] ?? '')) detail.push(...detailFrom(lines, at + 1, /^⎯/));
    section?.push(failure([folder, ...name.split(' > ')], detail));
  }

  const named = [counted(suites, failedSuites), counted(tests, countOf(counts, 'failed'))];
  const failedFiles = new Set([...suites, ...tests].map(({ path }) => path[1])).size;
  if (!named.every((each) => each !== null) || failedFiles !== countOf(files, 'failed')) return null;
  return errors.length === countOf(row('Errors'), 'error')
    ? { tests: [...named.flat(), ...errors], listsPasses: false }
    : null;
}

/** In `1 failed | 2 passed (9)` six tests never ran. */
function addsUp(row: string): boolean {
  const numbers = (row.match(/\d+/g) ?? []).map(Number);
  const total = numbers.pop();
  return numbers.reduce((sum, each) => sum + each, 0) === total;
}

/** A test is listed once for each of its errors, and two tests can have one name. The count tells which it was. */
function counted(listed: ReportedTest[], count: number): ReportedTest[] | null {
  const distinct = [...new Map(listed.map((test) => [test.path.join('\n'), test])).values()];
  return [listed, distinct].find(({ length }) => length === count) ?? null;
}
