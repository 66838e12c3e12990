import { digest } from '../engine/digest.ts';
import type { Receipt } from '../engine/state.ts';
import type { Check } from '../store/config.ts';
import { readRuntime, writeRuntime } from '../store/files.ts';
import type { FileChange } from '../store/git.ts';
import { BASELINES } from '../store/paths.ts';
import { failuresOf, passesOf } from './checks.ts';
import { excerptOf, failureLines, readOutcomes } from './excerpt.ts';
import { withProjectCopy } from './project-copy.ts';
import { type Run, runOnce } from './run-once.ts';
import type { Snapshot } from './snapshot.ts';

const MOST_LINES = 12;

/** How a check went without the change. */
interface Baseline extends Pick<Run, 'status' | 'exit_code'> {
  key: string;
  failing: Record<string, string> | null;
  passed: string[];
  lines: string[];
  excerpt: string;
}

/** Runs a check on a copy of the project with the scope undone. `start` names the files that the copy then has. */
export async function baselineOf(
  root: string,
  check: Check,
  { snapshot, scope, start }: { snapshot: Snapshot; scope: FileChange[]; start: string },
): Promise<Baseline> {
  // One a check, so that the cache does not grow with history.
  const log = `${BASELINES}/${digest(check.id).slice(0, 16)}.log`;
  const key = digest([start, check.service, check.report]);
  const cached = readRuntime<Baseline>(root, `${log}.result`);
  if (cached?.key === key) return cached;
  const run = await withProjectCopy(root, snapshot, scope, (copy) => runOnce(root, check, log, copy));
  const baseline: Baseline = {
    key,
    status: run.status,
    exit_code: run.exit_code,
    failing: failuresOf(run),
    passed: Object.keys(passesOf(run)),
    lines: failureLines(root, log),
    excerpt: excerptOf(root, log),
  };
  if (run.status === 'passed' || run.status === 'failed') writeRuntime(root, `${log}.result`, baseline);
  return baseline;
}

/** What a failure says, without the paths, times and numbers that differ from run to run. */
const gist = (text: string): string => text.replace(/\S*[/\\]|\S*\d\S*/g, '').replace(/\s+/g, ' ');

/** Tells a failed receipt's new failures from those that the base has too: test by test, or else as a whole. */
export function compare(root: string, receipt: Receipt, log: string, base: Baseline): NonNullable<Receipt['baseline']> {
  if (base.status !== 'failed') return { result: base.status === 'passed' ? 'new' : 'unknown', fresh: [] };
  const { failing } = receipt;
  if (!failing || !base.failing) {
    const old = new Set(base.lines.map(gist));
    const fresh = failureLines(root, log).filter((line) => !old.has(gist(line)));
    const isOld = !fresh.length && receipt.exit_code === base.exit_code;
    const excerpts = [base.excerpt, excerptOf(root, log)].map((text) => text.split('\n', MOST_LINES).join('\n'));
    return { result: isOld ? 'old-whole' : 'new', fresh: [], ...(isOld && { excerpts }) };
  }

  const before = new Map(Object.entries(base.failing));
  const now = readOutcomes(root, log);
  const fresh = failing.filter((name) => !before.has(name));
  const firstLine = (text = ''): string => gist(text.trim().split('\n', 1).join());
  const seen = new Set([...failing, ...Object.keys(now?.passed ?? {})]);
  return {
    result: fresh.length || receipt.exit_code !== base.exit_code ? 'new' : 'old',
    fresh,
    differently: failing.filter(
      (name) => before.has(name) && firstLine(before.get(name)) !== firstLine(now?.failing?.[name]),
    ),
    // A run that ends early shows only the failures before that point.
    missing: now ? base.passed.filter((name) => !seen.has(name)).length : 0,
  };
}
