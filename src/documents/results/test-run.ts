type Outcome = 'passed' | 'failed' | 'skipped';

export interface ReportedTest {
  /** The file and the suites, as far as the format has them, and then the test. */
  path: string[];
  /** Where the source spells it otherwise than the path's last part. */
  title?: string;
  outcome: Outcome;
  /** What the runner says of a failure. */
  detail: string[];
}

/** What one runner reported, from its start to its summary. */
export interface TestRun {
  tests: ReportedTest[];
  listsPasses: boolean;
}

/** Every run of one runner in a log. Null when the runner is there but some of its failures may be missing. */
export type LogReader = (lines: readonly string[]) => TestRun[] | null;

export const hasFailed = ({ outcome }: ReportedTest): boolean => outcome === 'failed';

export const failure = (path: string[], detail: string[]): ReportedTest => ({ path, outcome: 'failed', detail });

const DETAIL_LINES = 40;

/** The lines from `start` up to the first that `ends` them, as far as a message can need them. */
export function detailFrom(lines: readonly string[], start: number, ends: RegExp): string[] {
  const near = lines.slice(start, start + DETAIL_LINES);
  const end = near.findIndex((line) => ends.test(line));
  return end < 0 ? near : near.slice(0, end);
}

/** The number before a word in a summary such as `2 failed, 3 passed`. */
export function countOf(summary: string, word: string): number {
  return Number(summary.match(new RegExp(`(\\d+) ${word}`))?.[1] ?? 0);
}

/** Cuts a log before each line that `starts` a run, and reads each piece. */
export function readEach(
  lines: readonly string[],
  starts: (line: string, index: number) => boolean,
  read: (piece: string[]) => TestRun | null,
): TestRun[] | null {
  const cuts = lines.flatMap((line, index) => (starts(line, index) ? index : []));
  const runs = cuts.map((cut, index) => read(lines.slice(cut, cuts[index + 1])));
  return runs.every((run) => run !== null) ? runs : null;
}
