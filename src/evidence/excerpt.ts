import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { abridge } from '../engine/finding.ts';
import { readRuntime } from '../store/files.ts';
import { readEnd } from './read-end.ts';
import { redact } from './redact.ts';

const TAIL_BYTES = 64 * 1024;
const EXCERPT_LINES = 30;
const LINE_CHARACTERS = 200;
const TESTS_EXPLAINED = 5;
const LINES_A_TEST = 5;
const NOISE = /^\s*(?:$|at .*(?:node:|node_modules[/\\])|npm (?:ERR!|error|notice))/;
const FAILURE = /^\s*(?:not ok|FAIL|✖|×|---\s*FAIL|failures:|={3,} FAILURES|\[ERROR\]|error[[:]|\S+\(\d+,\d+\): error)/;
const ERROR = /^\s*(?:E {2,}|\w*(?:Error|Exception)\b|thread .* panicked|\d+:\d+\s+error|\S+:\d+(?::\d+)?: )/;

/** What the runs of a check on one set of files have shown, kept beside its log. */
export interface Outcomes {
  inputs: string;
  hasFailed: boolean;
  /** Whether its last run could be read test by test. */
  isRead: boolean;
  /** The tests that have failed in every run, each with its message. Null when only the whole result is known. */
  failing: Record<string, string> | null;
  /** The title of each test that has passed in some run, by name. */
  passed: Record<string, string>;
  flaky: string[];
}

export const outcomesFile = (log: string): string => `${log}.json`;
export const readOutcomes = (root: string, log: string): Outcomes | null => readRuntime(root, outcomesFile(log));

/** A few redacted lines: the failing tests, or of those `only`. Where they are not known, the log's first failure or its end. */
export function excerptOf(root: string, log: string, only?: readonly string[]): string {
  const failing = Object.entries(readOutcomes(root, log)?.failing ?? {}).filter(
    ([name]) => only?.includes(name) ?? true,
  );
  return (failing.length ? testLines(failing).map(cut) : tellingLines(saidIn(lastLines(root, log)))).join('\n');
}

const cut = (line: string): string => line.slice(0, LINE_CHARACTERS);

/** A log's lines without its noise. */
export const saidIn = (lines: string[]): string[] => lines.filter((line) => !NOISE.test(line)).map(cut);

export const announcesFailure = (line: string): boolean => FAILURE.test(line) || ERROR.test(line);

function testLines(failing: [string, string][]): string[] {
  const explained = failing.slice(0, TESTS_EXPLAINED).flatMap(([name, message]) => {
    const lines = message.split('\n').filter((line) => !NOISE.test(line));
    return [`FAIL ${name}`, ...lines.slice(0, LINES_A_TEST).map((line) => `  ${line}`)];
  });
  const rest = failing.slice(TESTS_EXPLAINED).map(([name]) => name);
  return rest.length ? [...explained, `FAIL (${rest.length}) ${abridge(rest)}`] : explained;
}

export function tellingLines(lines: string[]): string[] {
  const failure = lines.findIndex((line) => FAILURE.test(line));
  return failure < 0 ? lines.slice(-EXCERPT_LINES) : lines.slice(failure, failure + EXCERPT_LINES);
}

/** `ranIn` is the project, or the copy of it, whose paths the log holds. */
export function lastLines(root: string, log: string, { bytes = TAIL_BYTES, ranIn = root } = {}): string[] {
  const end = readEnd(path.join(root, log), bytes);
  if (!end) return [];
  const text = stripVTControlCharacters(end.text);
  return redact(root, text.split(ranIn).join(root)).split(/\r\n|[\r\n]/);
}
