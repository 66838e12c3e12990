import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { stripVTControlCharacters } from 'node:util';
import { literalPattern } from '../documents/literal-pattern.ts';
import { readCargo } from '../documents/results/cargo.ts';
import { mayHideFailures, unreadRunners } from '../documents/results/doubts.ts';
import { readJest } from '../documents/results/jest.ts';
import { readJunit } from '../documents/results/junit.ts';
import { readNodeSpec } from '../documents/results/node-spec.ts';
import { readTap } from '../documents/results/tap.ts';
import { hasFailed, type TestRun } from '../documents/results/test-run.ts';
import { readVitest } from '../documents/results/vitest.ts';
import type { Check } from '../store/config.ts';
import { realPath, signature } from '../store/files.ts';
import { readEnd } from './read-end.ts';
import { redactor } from './redact.ts';
import { type ReportFiles, reportFiles } from './report-files.ts';

interface TestResult {
  /** Redacted, unique in its run, and the same wherever the project lies. */
  name: string;
  /** The test's own title, as its source spells it. */
  title: string;
  outcome: 'passed' | 'failed' | 'skipped';
  /** A failure's first lines, redacted. */
  message: string;
}

export interface TestResults {
  tests: TestResult[];
  /** False when the format names only the failures. */
  listsPasses: boolean;
}

/** The most that is read of a log, and of all its reports together. */
const LIMIT_BYTES = 32 * 1024 * 1024;
const LINE_CHARACTERS = 2000;
const MESSAGE_LINES = 6;
const MESSAGE_LINE_CHARACTERS = 200;
const NOISE = /^(?:$|(?:at|❯) .*(?:node:|node_modules[/\\]|<anonymous>\)))/;
const LOG_READERS = [readTap, readCargo, readVitest, readNodeSpec, readJest];

/**
 * Call before the check runs. `env` goes into its environment; `read` is called after it has ended.
 * Null: no trustworthy test-by-test result.
 */
export function watchResults(
  root: string,
  check: Check,
  scratch: string,
): { env: Record<string, string>; read(absoluteLog: string): TestResults | null } {
  const { origin, env, list } = reportFiles(root, check, scratch);
  const signatureOf = (file: string): string => signature(path.dirname(file), path.basename(file));
  const before = new Map(list().map((file) => [file, signatureOf(file)]));
  const read = (absoluteLog: string): TestResults | null => {
    const reports = readReports(list().filter((file) => before.get(file) !== signatureOf(file)));
    const log = readEnd(absoluteLog, LIMIT_BYTES);
    if (!reports || !log || (log.isCut && !reports.length)) return null;
    const lines = linesOf(log.text);
    const printed = log.isCut ? [] : all(LOG_READERS.map((reader) => reader(lines)));
    const runs = printed && reconcile(reports.length ? origin : 'none', reports, printed, lines);
    if (!runs?.length) return null;
    const failedRuns = runs.filter(({ tests }) => tests.some(hasFailed)).length;
    return failedRuns && mayHideFailures(check.run, lines, failedRuns) ? null : named(root, runs);
  };
  return { env, read };
}

const all = (lists: (TestRun[] | null)[]): TestRun[] | null =>
  lists.every((list) => list !== null) ? lists.flat() : null;

const failuresIn = (runs: TestRun[]): number => runs.flatMap(({ tests }) => tests.filter(hasFailed)).length;

/** The runs that make up the result. Null when the log shows failures that they do not account for. */
function reconcile(
  origin: ReportFiles['origin'],
  reports: TestRun[],
  printed: TestRun[],
  lines: string[],
): TestRun[] | null {
  const { pytest, jvm, other } = unreadRunners(lines);
  const inPytest = pytest.reduce((sum, count) => sum + count, 0);
  const reported = failuresIn(reports);
  // The user's reports stand for the whole check, so the log tells of the same tests again.
  if (origin === 'setting')
    return reported < failuresIn(printed) + inPytest + Number(jvm) + Number(other) ? null : reports;
  // A second pytest overwrites the report of the first.
  const lacksPytest = origin === 'pytest' ? pytest.length > 1 || inPytest > reported : inPytest > 0;
  return other || lacksPytest || (jvm && !(origin === 'jvm' && reported)) ? null : [...reports, ...printed];
}

function readReports(files: string[]): TestRun[] | null {
  let allowance = LIMIT_BYTES;
  return all(
    files.map((file) => {
      const report = readEnd(file, Math.max(allowance, 0));
      allowance -= report?.size ?? 0;
      if (!report || report.isCut) return null;
      const runs = report.text.trimStart().startsWith('<') ? [readJunit(report.text)] : readTap(linesOf(report.text));
      return runs?.length && runs.every((run) => run !== null) ? runs : null;
    }),
  );
}

function linesOf(text: string): string[] {
  return stripVTControlCharacters(text)
    .split(/\r\n|[\r\n]/)
    .map((line) => line.slice(0, LINE_CHARACTERS).trimEnd());
}

function named(root: string, runs: TestRun[]): TestResults {
  const [relative, redact] = [withoutRoot(root), redactor(root)];
  const taken = new Set<string>();
  const counters = new Map<string, number>();
  const tests = runs.flatMap((run) =>
    run.tests.map(({ path, title = path.at(-1) ?? '', outcome, detail }): TestResult => {
      const plain = redact(path.map(relative).filter(Boolean).join(' > ').replace(/\s+/g, ' '));
      let name = plain;
      while (taken.has(name)) {
        counters.set(plain, (counters.get(plain) ?? 1) + 1);
        name = `${plain} (${counters.get(plain)})`;
      }
      taken.add(name);
      const message = outcome === 'failed' ? messageOf(redact(relative(detail.join('\n')))) : '';
      return { name, title: relative(title), outcome, message };
    }),
  );
  return { tests, listsPasses: runs.every(({ listsPasses }) => listsPasses) };
}

/** Takes the project's own location out of a text, in each way that runners spell it. */
function withoutRoot(root: string): (text: string) => string {
  const spellings = [root, realPath(root)]
    .flatMap((folder) => [pathToFileURL(folder).href, folder, folder.replaceAll('\\', '/')])
    .sort((one, other) => other.length - one.length)
    .map(literalPattern);
  const location = new RegExp(`(?<![\\w./-])(?:${spellings.join('|')})(?:[/\\\\]|(?![\\w.-]))`, 'g');
  return (text) => text.replace(location, '');
}

function messageOf(detail: string): string {
  const lines = linesOf(detail).map((line) => line.trim().slice(0, MESSAGE_LINE_CHARACTERS));
  return [...new Set(lines.filter((line) => !NOISE.test(line)))].slice(0, MESSAGE_LINES).join('\n');
}
