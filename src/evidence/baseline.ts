import { digest } from '../engine/digest.ts';
import { NOT_STARTED, type Receipt } from '../engine/state.ts';
import type { Check } from '../store/config.ts';
import { readRuntime, writeRuntime } from '../store/files.ts';
import type { FileChange } from '../store/git.ts';
import { BASELINES } from '../store/paths.ts';
import { failuresOf, passesOf } from './checks.ts';
import { announcesFailure, lastLines, readOutcomes, saidIn, tellingLines } from './excerpt.ts';
import { withProjectCopy } from './project-copy.ts';
import { type Run, runOnce } from './run-once.ts';
import type { Snapshot } from './snapshot.ts';

const MOST_LINES = 12;
const MOST_EXPLAINED = 5;
const COMPARED_BYTES = 4 * 1024 * 1024;

/** How a check went without the change. */
interface Baseline extends Pick<Run, 'status' | 'exit_code'> {
  key: string;
  failing: Record<string, string> | null;
  passed: string[];
  lines: string[];
}

/** Runs a check on a copy of the project with the scope undone. `start` names the files that the copy then has. */
export async function baselineOf(
  root: string,
  check: Check,
  { snapshot, scope, start }: { snapshot: Pick<Snapshot, 'repository'>; scope: FileChange[]; start: string },
): Promise<Baseline> {
  // One a check, so that the cache does not grow with history.
  const log = `${BASELINES}/${digest(check.id).slice(0, 16)}.log`;
  const key = digest([start, check.service, check.report]);
  const cached = readRuntime<Baseline>(root, `${log}.result`);
  if (cached?.key === key) return cached;
  const [run, ranIn] = await withProjectCopy(
    root,
    snapshot,
    scope,
    async (copy) => [await runOnce(root, check, log, copy), copy.root] as const,
  );
  const baseline: Baseline = {
    key,
    status: run.status,
    exit_code: run.exit_code,
    failing: failuresOf(run),
    passed: Object.keys(passesOf(run)),
    lines: run.status === 'failed' ? saidIn(lastLines(root, log, { bytes: COMPARED_BYTES, ranIn })) : [],
  };
  const hasRun = run.status === 'passed' || (run.status === 'failed' && !NOT_STARTED.includes(run.exit_code ?? 0));
  if (hasRun) writeRuntime(root, `${log}.result`, baseline);
  return baseline;
}

/** What a line says and of which file, without the folders, positions, times and numbers that differ from run to run. */
const gist = (text: string): string =>
  text
    .replace(/(?<=\.[a-z]+)(?::\d+|\(\d+,\d+\))+/gi, ' ')
    .replace(/\S*[/\\]|\S*\d\S*/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** A test's message may begin with where the test is. */
const causeIn = (message = ''): string =>
  message.split('\n').find((line) => !/^(?:[^:]*\.\w+:\d+:\d+)?$/.test(line)) ?? '';

/** The lines that are not among the earlier ones. Each of those accounts for one, so a second error of a kind is new. */
function addedTo(earlier: string[], lines: string[]): string[] {
  const left = new Map<string, number>();
  const add = (line: string, step: number): number => {
    const key = gist(line);
    const count = (left.get(key) ?? 0) + step;
    left.set(key, count);
    return count;
  };
  for (const line of earlier) add(line, 1);
  return lines.filter((line) => add(line, -1) < 0);
}

/** Tells a failed receipt's new failures from those that the base has too: test by test, or else as a whole. */
export function compare(root: string, receipt: Receipt, log: string, base: Baseline): NonNullable<Receipt['baseline']> {
  if (base.status !== 'failed') return { result: base.status === 'passed' ? 'new' : 'unknown', fresh: [] };
  const { failing } = receipt;
  if (!failing || !base.failing) {
    const lines = saidIn(lastLines(root, log, { bytes: COMPARED_BYTES }));
    const added = addedTo(base.lines, lines);
    const fresh = added.filter(announcesFailure);
    const shown = (some: string[]): string => some.slice(0, MOST_LINES).join('\n');
    if (fresh.length || receipt.exit_code !== base.exit_code) return { result: 'new', fresh: [], added: shown(fresh) };
    const excerpts = [base.lines, lines].map(tellingLines).map(shown);
    return { result: 'old-whole', fresh: [], excerpts, added: shown(added) };
  }

  const before = new Map(Object.entries(base.failing));
  const now = readOutcomes(root, log);
  const fresh = failing.filter((name) => !before.has(name));
  const differently = failing.filter(
    (name) => before.has(name) && gist(causeIn(before.get(name))) !== gist(causeIn(now?.failing?.[name])),
  );
  const causes = (messageOf: (name: string) => string | undefined): string =>
    differently
      .slice(0, MOST_EXPLAINED)
      .map((name) => `${name}: ${causeIn(messageOf(name))}`)
      .join('\n');
  const excerpts = [causes((name) => before.get(name)), causes((name) => now?.failing?.[name])];
  const seen = new Set([...failing, ...Object.keys(now?.passed ?? {})]);
  return {
    result: fresh.length || receipt.exit_code !== base.exit_code ? 'new' : 'old',
    fresh,
    differently,
    ...(differently.length > 0 && { excerpts }),
    // A run that ends early shows only the failures before that point.
    missing: now ? base.passed.filter((name) => !seen.has(name)).length : 0,
  };
}
