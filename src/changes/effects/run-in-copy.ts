import fs from 'node:fs';
import { message } from '../../engine/finding.ts';
import type { Receipt } from '../../engine/state.ts';
import { diffFiles } from '../../evidence/diff.ts';
import { lastLines, readOutcomes } from '../../evidence/excerpt.ts';
import { inputsHash, isAffected } from '../../evidence/implementation.ts';
import type { NewTest } from '../../evidence/proof.ts';
import { isTestFile } from '../../evidence/test-files.ts';
import type { Check } from '../../store/config.ts';
import { planOf } from '../../workflows/gates/checks.ts';
import { commitChange } from '../commit-change.ts';
import type { Change } from '../load-change.ts';
import { localFiles } from '../place.ts';
import type { Work } from './work.ts';

// Checks that run on a copy of the project with some of the change undone.

const QUICK_MS = 30_000;
/** About 10,000 files, which take a second or two to copy. */
const SMALL_INDEX_BYTES = 1_000_000;

function withReceipt({ context }: Work, change: Change, id: string, more: Partial<Receipt>, event: string) {
  const checks = change.state.checks.map((receipt) => (receipt.id === id ? { ...receipt, ...more } : receipt));
  return commitChange(context.project, change, { state: { ...change.state, checks }, events: [event] });
}

/** Finds out whether failed checks fail in the same way without the change. */
export async function compareWithBase(work: Work, from: Change, checks: Check[]): Promise<Change | null> {
  const { root } = work.context.project;
  const { baselineOf, compare } = await import('../../evidence/baseline.ts');
  const [snapshot, tree] = [await work.facts.snapshot(from.state), await work.facts.fact('tree', from.state)];
  const { scope } = tree;
  const own = new Set(scope);
  const undone = { ...tree, changes: tree.changes.filter((change) => !own.has(change)) };
  // A receipt may come from another clone. Without its log there is nothing to compare, so the check runs again.
  const isLogged = ({ id, inputs }: Receipt): boolean =>
    readOutcomes(root, localFiles(from).log(id))?.inputs === inputs;
  const kept = from.state.checks.filter((receipt) => isLogged(receipt) || !checks.some(({ id }) => id === receipt.id));
  if (kept.length < from.state.checks.length)
    return commitChange(work.context.project, from, {
      state: { ...from.state, checks: kept },
      events: ['receipts-stale'],
    });
  let change: Change | null = from;
  for (const check of checks) {
    const { id } = check;
    const receipt = from.state.checks.find((each) => each.id === id);
    if (!change || !receipt) continue;
    const start = inputsHash(check, undone) + JSON.stringify([tree.base.pins, from.state.recompared]);
    const base = await work.timed(`base:${id}`, message('running-on-base', { id }), () =>
      baselineOf(root, check, { snapshot, scope, start }),
    );
    const baseline = compare(root, receipt, localFiles(from).log(id), base);
    change = await withReceipt(work, change, id, { baseline }, 'check-compared');
  }
  return change;
}

/** Runs the tests that a change adds without its source. Unasked, it does so only where that takes little time. */
export async function proveTests(work: Work, from: Change): Promise<Change | null> {
  const { root } = work.context.project;
  const { scope } = await work.facts.fact('tree', from.state);
  const tests = scope.filter(({ path, to }) => to && isTestFile(path));
  const source = scope.filter(({ path }) => !isTestFile(path));
  if (!tests.length || !source.length) return from;

  const snapshot = await work.facts.snapshot(from.state);
  const isSmall = (fs.statSync(snapshot.repository.index, { throwIfNoEntry: false })?.size ?? 0) < SMALL_INDEX_BYTES;
  let change: Change | null = from;
  let diffs: Map<string, string> | undefined;
  for (const check of planOf(from.state, await work.facts.fact('requirements', from.state))) {
    const { id } = check;
    const receipt = from.state.checks.find((each) => each.id === id);
    const hasPassed = receipt?.status === 'passed' || receipt?.status === 'already-failing';
    const touched = [tests, source].every((part) =>
      isAffected(
        root,
        check,
        part.map(({ path }) => path),
      ),
    );
    if (!change || !receipt || !hasPassed || receipt.proof || !touched) continue;
    const log = localFiles(from).log(id);
    const { passed = {}, isRead = false } = readOutcomes(root, log) ?? {};
    const isCheap = isSmall && receipt.duration_ms < QUICK_MS && !check.service;
    if (!(check.prove ?? (isCheap && isRead))) continue;

    const { addedAmong, addedIn, proofFrom } = await import('../../evidence/proof.ts');
    diffs ??= await diffFiles(snapshot.repository, tests);
    const unlisted = (): NewTest[] => (isRead && diffs ? addedIn(diffs, lastLines(root, log)) : []);
    const added = Object.keys(passed).length ? addedAmong(passed, diffs) : unlisted();
    if (!added.length && (!check.prove || receipt.status !== 'passed')) continue;
    const [{ withProjectCopy }, { runOnce }] = await Promise.all([
      import('../../evidence/project-copy.ts'),
      import('../../evidence/run-once.ts'),
    ]);
    const run = await work.timed(`proof:${id}`, message('running-without-source', { id }), () =>
      withProjectCopy(root, snapshot, source, (copy) => runOnce(root, check, `${log}.without-source`, copy)),
    );
    const redact = await work.facts.fact('redact', from.state);
    const { result, tests: names } = proofFrom(run, added, receipt.status === 'already-failing');
    change = await withReceipt(work, change, id, { proof: { result, tests: names.map(redact) } }, 'tests-tried');
  }
  return change;
}
