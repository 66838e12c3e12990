import os from 'node:os';
import { message } from '../../engine/finding.ts';
import { holds, type Receipt } from '../../engine/state.ts';
import { runCheck, unaffected } from '../../evidence/checks.ts';
import { calledFor } from '../../evidence/implementation.ts';
import type { Check } from '../../store/config.ts';
import { readRuntime } from '../../store/files.ts';
import { DURATIONS } from '../../store/paths.ts';
import { sideBySide } from '../../store/side-by-side.ts';
import { artifactFolder } from '../../workflows/check-notes.ts';
import { planOf } from '../../workflows/gates/checks.ts';
import { commitChange } from '../commit-change.ts';
import type { Change } from '../load-change.ts';
import { localFiles } from '../place.ts';
import { noteChecksBegun } from './check-writes.ts';
import type { Work } from './work.ts';

const SLOW_MS = 60_000;

/** Runs checks, the quick ones first, and saves each receipt as it is earned. A round that is lost stops early. */
export async function runChecks(work: Work, from: Change, checks: Check[]): Promise<Change | null> {
  const { project } = work.context;
  const { root } = project;
  const before = await work.facts.fact('tree', from.state);
  const durations = readRuntime<Record<string, number>>(root, DURATIONS) ?? {};
  const failed: Check[] = [];
  let saved: Promise<Change | null> = Promise.resolve(from);
  const save = (receipts: Receipt[]): Promise<Change | null> => {
    saved = saved.then((change) => {
      if (!change || !receipts.length) return change;
      const state = { ...change.state, checks: [...change.state.checks, ...receipts] };
      return commitChange(project, change, { state, events: receipts.map(({ status }) => `check-${status}`) });
    });
    return saved;
  };
  const isWorthRunning = ({ id, quick }: Check): boolean =>
    Boolean(quick) ||
    !failed.length ||
    (!failed.some((check) => check.quick) && (durations[`check:${id}`] ?? 0) < SLOW_MS);

  const paths = before.scope.map(({ path }) => path);
  const plan = planOf(from.state, await work.facts.fact('requirements', from.state));
  const called = new Set(calledFor(root, plan, paths, project.config.checks).map(({ id }) => id));
  const due = checks.filter(({ id }) => called.has(id));
  await save(checks.flatMap((check) => (due.includes(check) ? [] : unaffected(root, check, before.inputsOf(check)))));
  const noteEnded = due.length ? noteChecksBegun(work, from, before, due) : undefined;
  for (const batch of batchesOf(due)) {
    await sideBySide(batch, Math.max(2, os.availableParallelism()), async (check) => {
      const { id } = check;
      if (!(await saved) || !isWorthRunning(check)) return;
      const receipt = await work.timed(`check:${id}`, message('running-check', { id }), () =>
        runCheck(root, check, {
          log: localFiles(from).log(id),
          inputs: before.inputsOf(check),
          known: from.state.old_failures?.find((each) => each.check === id)?.tests,
          artifactsTo: `${from.folder}/${artifactFolder(id)}`,
        }),
      );
      if (!holds(receipt)) failed.push(check);
      await save([receipt]);
    });
  }
  noteEnded?.();
  return saved;
}

/** Otherwise the plan's order holds, since one check may build what the next one tests. */
function batchesOf(checks: Check[]): Check[][] {
  const batches: Check[][] = [];
  for (const check of [...checks.filter(({ quick }) => quick), ...checks.filter(({ quick }) => !quick)]) {
    const last = batches.at(-1);
    if (check.parallel && last?.[0]?.parallel && !last[0].quick === !check.quick) last.push(check);
    else batches.push([check]);
  }
  return batches;
}
