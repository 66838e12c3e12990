import { NOT_STARTED, type Receipt } from '../engine/state.ts';
import type { Check } from '../store/config.ts';
import { writeRuntime } from '../store/files.ts';
import { type Outcomes, outcomesFile, readOutcomes } from './excerpt.ts';
import { redact } from './redact.ts';
import type { Run } from './run-once.ts';

/** The state file names failing tests. With more than this, a check is known only as a whole. */
const MOST_NAMED = 500;

interface Occasion {
  log: string;
  /** The hash of the files that it runs on. Runs on the same files are weighed together. */
  inputs?: string;
  /** Tests that are known to fail, and are worth no retry. */
  known?: readonly string[];
  /** The folder that takes its artifacts. */
  artifactsTo?: string;
}

export function unaffected(root: string, { id, run }: Check, inputs = ''): Receipt {
  return { id, run: redact(root, run), status: 'unaffected', exit_code: null, duration_ms: 0, inputs };
}

/** Runs a check, and again for each of its retries while it fails. */
export async function runCheck(root: string, check: Check, occasion: Occasion): Promise<Receipt> {
  const { log, inputs = '', known = [], artifactsTo } = occasion;
  const collect =
    artifactsTo && check.artifacts && (await import('./artifacts.ts')).watchArtifacts(root, check.artifacts);
  const { runOnce } = await import('./run-once.ts');
  const stored = readOutcomes(root, log);
  let outcomes: Outcomes =
    inputs && stored?.inputs === inputs
      ? stored
      : { inputs, hasFailed: false, isRead: false, failing: null, passed: {}, flaky: [] };
  const started = performance.now();
  let run: Run;
  let failing: string[];
  let retries = check.retries ?? 0;
  do {
    run = await runOnce(root, check, log);
    outcomes = withRun(outcomes, run);
    failing = Object.keys(outcomes.failing ?? {});
  } while (
    run.status === 'failed' &&
    !(failing.length && failing.every((name) => known.includes(name))) &&
    retries-- > 0
  );
  writeRuntime(root, outcomesFile(log), outcomes);

  // Each test has passed on these files, though never all in one run.
  const status = run.status === 'failed' && outcomes.failing && !failing.length ? 'passed' : run.status;
  const isFlaky = outcomes.flaky.length > 0 || (status === 'passed' && outcomes.hasFailed);
  const { kept = [], omitted = [] } = collect ? collect(artifactsTo) : {};
  return {
    id: check.id,
    run: redact(root, check.run),
    status,
    exit_code: run.exit_code,
    duration_ms: Math.round(performance.now() - started),
    inputs,
    ...(failing.length > 0 && { failing }),
    ...(isFlaky && { flaky: outcomes.flaky }),
    ...(kept.length > 0 && { artifacts: kept.map(({ path }) => path.slice(`${artifactsTo}/`.length)) }),
    ...(omitted.length > 0 && { omitted: omitted.slice(0, MOST_NAMED) }),
  };
}

/** A failed run's tests with their messages, or null where they do not account for its failing. */
export function failuresOf({ results }: Run): Record<string, string> | null {
  const failed = results?.tests.filter(({ outcome }) => outcome === 'failed') ?? [];
  const isUsable = failed.length > 0 && failed.length <= MOST_NAMED;
  return isUsable ? Object.fromEntries(failed.map(({ name, message }) => [name, message])) : null;
}

export function passesOf({ results }: Run): Record<string, string> {
  const passed = results?.tests.filter(({ outcome }) => outcome === 'passed') ?? [];
  return Object.fromEntries(passed.map(({ name, title }) => [name, title]));
}

/** A test that has both failed and passed is flaky. Only one that was seen to pass is let off a failure. */
function withRun(earlier: Outcomes, run: Run): Outcomes {
  if (run.status !== 'passed' && run.status !== 'failed') return { ...earlier, failing: null };
  const now = run.status === 'failed' ? failuresOf(run) : null;
  const passed = { ...earlier.passed, ...passesOf(run) };
  const hasPassed = (name: string): boolean => run.status === 'passed' || Object.hasOwn(passed, name);
  // Some runners name only the failures. That is enough to report a test as flaky, though not to let it off later.
  const hasStopped = (name: string): boolean => !!now && !run.results?.listsPasses && !Object.hasOwn(now, name);
  const flaky = Object.keys({ ...earlier.failing, ...now }).filter((name) => hasPassed(name) || hasStopped(name));
  return {
    inputs: earlier.inputs,
    // A program that was missing and has since been installed is no flake.
    hasFailed: earlier.hasFailed || (run.status === 'failed' && !NOT_STARTED.includes(run.exit_code ?? 0)),
    isRead: run.results !== null,
    failing: now && Object.fromEntries(Object.entries(now).filter(([name]) => !hasPassed(name))),
    passed,
    flaky: [...new Set([...earlier.flaky, ...flaky])],
  };
}
