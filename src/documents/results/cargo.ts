import {
  countOf,
  detailFrom,
  failure,
  hasFailed,
  type LogReader,
  type ReportedTest,
  readEach,
  type TestRun,
} from './test-run.ts';

const TARGET = /^ +(?:Running (?:unittests )?(.*) \(.*?([^/\\]+)-[0-9a-f]{16}(?:\.exe)?\)|Doc-tests (\S+))$/;
const RESULT = /^test (.+?)(?: - (?:should panic|compile fail|compile))? \.\.\. (ok|FAILED|ignored)(?:, .*)?$/;
const SUMMARY = /^test result: /;
const OUTCOMES = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' } as const;

/** The text of `cargo test`: each target's results, or the compiler's errors. */
export const readCargo: LogReader = (lines) => {
  if (lines.some((line) => line.startsWith('error: could not compile '))) return [compileErrors(lines)];
  const runs = readEach(lines, (line) => TARGET.test(line), readTarget);
  // With `--quiet`, no line says which target a summary is for.
  if (!runs || (!runs.length && lines.some((line) => SUMMARY.test(line)))) return null;
  // Only `--no-fail-fast` counts the failed targets. Without it, those after the first were never run.
  const failedTargets = lines.reduce(
    (sum, line) => sum + Number(line.match(/^error: (\d+) targets? failed/)?.[1] ?? 0),
    0,
  );
  return runs.filter(({ tests }) => tests.some(hasFailed)).length === failedTargets ? runs : null;
};

function readTarget(lines: string[]): TestRun | null {
  const [, file = 'doc', binary, crate = binary ?? ''] = lines[0]?.match(TARGET) ?? [];
  const outputs = new Map(lines.flatMap((line, at) => (line.startsWith('---- ') ? [[line, at + 1] as const] : [])));
  const tests = lines.flatMap((line): ReportedTest | [] => {
    const [, name, word] = line.match(RESULT) ?? [];
    if (!name) return [];
    const output = outputs.get(`---- ${name} stdout ----`);
    // A doc test's line moves with every edit above it.
    const stable = name.replace(/ \(line \d+\)$/, '');
    return {
      path: [crate, file, stable],
      title: stable.split(/::| - /).at(-1),
      outcome: OUTCOMES[word as keyof typeof OUTCOMES],
      detail: output ? detailFrom(lines, output, /^(?:---- |failures:|stack backtrace:|note: run with)/) : [],
    };
  });
  // Doc tests can run in several batches, each with its summary.
  const summaries = lines.filter((line) => SUMMARY.test(line));
  const stated = (word: string): number => summaries.reduce((sum, line) => sum + countOf(line, word), 0);
  const isWhole =
    summaries.length > 0 &&
    tests.filter(hasFailed).length === stated('failed') &&
    tests.length === stated('failed') + stated('passed') + stated('ignored');
  return isWhole ? { tests, listsPasses: true } : null;
}

function compileErrors(lines: readonly string[]): TestRun {
  const tests = lines.flatMap((line, at) => {
    if (!/^error(?:\[\w+\])?: /.test(line)) return [];
    const file = lines[at + 1]?.match(/^ *--> (.*):\d+:\d+$/)?.[1] ?? '';
    return failure(
      [file, line.replace(/ due to .*/, '')],
      [line, ...detailFrom(lines, at + 1, /^(?:$|error|warning)/)],
    );
  });
  return { tests, listsPasses: true };
}
