import { countOf } from './test-run.ts';

// Signs that a list of failures, however well it was read, is not the whole reason why a check failed.

const STOPPED_OR_FAILED_OTHERWISE = new RegExp(
  [
    /^!+ .*(?:stopping after|Interrupt|Exit:)|^INTERNALERROR>/, // pytest
    /^\[INFO\] .* \.* ?SKIPPED$|^\[ERROR\] Failed to execute goal (?!.*There (?:are|were) test failures)/, // Maven
    /^\[ERROR\] .*forked VM terminated/,
    /^Execution failed for task '(?!.*[tT]est')/, // Gradle
    /^g?make(?:\[\d+\])?: \*\*\* |ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL|^ ?ERROR +run failed/, // Make, pnpm, Turborepo
    /^(?:ERROR: Coverage for|Jest: .*threshold|FAIL Required test coverage|(?:#|ℹ) Error: .*coverage does not meet)/,
    /^\S.*(?:\(\d+,\d+\):|:\d+:\d+ -) error TS\d+|^✖ \d+ problems? \([1-9]/, // tsc, ESLint
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** How runners whose text has no reader here sum up a failed run: go, Mocha, unittest, RSpec, Playwright, bun and others. */
const UNREAD_FAILURES =
  /^--- FAIL: |^FAIL\t|^ +[1-9]\d* (?:failing|failed|fail|tests? failed)$|^FAILED (?:\(|\| )|^\d+ (?:examples?|specs?|tests?|runs), .*\b[1-9]\d* (?:failure|error)|^(?:FAILURES|ERRORS)!$|^Failed! +- /;
const JVM_FAILURES = /^\[ERROR\] Tests run: |^\d+ tests? completed, \d+ failed/;
const PYTEST_SUMMARY =
  /^(?:=+ )?(?:\d+ [a-z ]+, )*\d+ (?:failed|passed|skipped|deselected|x\w+|warnings?|errors?|rerun|subtests \w+) in [\d.]+s/;

const RUNS_TESTS = /test|jest|mocha|\b(?:spec|rspec|tap|tape|ava|bats|tox|nox|mvnw?|gradlew?)\b/i;
const PREPARES = /^\s*(?:$|(?:cd|export|set|source|\.|mkdir|rm|cp|echo|exit)(?:\s|$))/;

/** Whether the failures may have kept other tests from running, or something besides tests failed too. */
export function mayHideFailures(command: string, lines: readonly string[], failedRuns: number): boolean {
  // Package managers print each script before they run it.
  const scripts = lines
    .flatMap((line) => line.match(/^[>$] (\S.*)/)?.[1] ?? [])
    .filter((each) => RUNS_TESTS.test(each));
  return (
    [command, ...scripts].some(stopsEarly) ||
    lines.some((line) => STOPPED_OR_FAILED_OTHERWISE.test(line)) ||
    lines.filter((line) => /^npm (?:error|ERR!) Lifecycle script/.test(line)).length > failedRuns
  );
}

function stopsEarly(command: string): boolean {
  if (/\s--?(?:bail|fail-?fast)(?![= ](?:0|false))\b|\bmvnw?\b.*\s(?:verify|install|deploy)\b/.test(command))
    return true;
  const steps = (command.replace(/"[^"]*"|'[^']*'/g, '""').match(/(?:[^;&\n]|(?<=[<>])&)+(?:&&)?/g) ?? []).filter(
    (step) => !PREPARES.test(step),
  );
  const last = steps.pop() ?? '';
  return (
    steps.length > 0 && (!RUNS_TESTS.test(last) || steps.some((step) => RUNS_TESTS.test(step) && step.endsWith('&&')))
  );
}

/** What a log shows of runners that can only be read through a report. */
export function unreadRunners(lines: readonly string[]): { pytest: number[]; jvm: boolean; other: boolean } {
  return {
    /** The number of failures in each run. */
    pytest: lines.flatMap((line) =>
      PYTEST_SUMMARY.test(line) ? countOf(line, 'failed') + countOf(line, 'error') : [],
    ),
    jvm: lines.some((line) => JVM_FAILURES.test(line)),
    other: lines.some((line) => UNREAD_FAILURES.test(line)),
  };
}
