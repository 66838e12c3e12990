import fs from 'node:fs';
import path from 'node:path';
import { abridge, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { withHandoff, withWorkspace } from '../../engine/transitions.ts';
import { changedBetween, type Implementation, inputsHash, matcher, versionsOf } from '../../evidence/implementation.ts';
import { ifPresent, readRuntime, writeRuntime } from '../../store/files.ts';
import { CHECKS_WRITE_CODE } from '../../store/paths.ts';
import { planOf } from '../../workflows/gates/checks.ts';
import { scopeOf } from '../../workflows/gates/handoff.ts';
import { commitChange } from '../commit-change.ts';
import type { Change } from '../load-change.ts';
import { localFiles } from '../place.ts';
import type { Work } from './work.ts';

// One snapshot after the Verifier serves for the checks too. Until it is taken, a runtime file holds the files as the
// checks found them, and its date tells what they wrote from what was written after them.

const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|php|go|rs|java|kts?|scala|swift|cs|c|cc|cpp|h|hpp|sh|ps1|sql|lua|dart|exs?)$/;
const CACHE =
  /cache[^/]*\/|(?:^|\/)(?:coverage|te?mp|\.nyc_output|node_modules)\/|(?:cache|\.(?:log|pyc|tmp|tsbuildinfo|coverage))$/i;

type Before = Pick<Implementation, 'base' | 'changes' | 'fingerprint' | 'starts' | 'unclaimed'>;

export function noteChecksEnded(root: string, change: Change, before: Before): void {
  const { base, changes, fingerprint, starts, unclaimed } = before;
  writeRuntime(root, localFiles(change).unaccounted, {
    base,
    changes,
    fingerprint,
    starts,
    unclaimed,
  } satisfies Before);
}

/** When a file was last written. One that is gone went no later than the last change to its folder. */
function writtenAt(file: string): number {
  return ifPresent(() => fs.lstatSync(file).ctimeMs) ?? writtenAt(path.dirname(file));
}

/** Accounts for what the checks wrote. Null when the change was altered meanwhile and must be read again. */
export async function absorbCheckWrites(
  { context: { project }, facts, remark }: Pick<Work, 'context' | 'facts' | 'remark'>,
  change: Change,
): Promise<Change | null> {
  const { root } = project;
  const note = path.join(root, localFiles(change).unaccounted);
  const before = readRuntime<Before>(root, note);
  facts.refresh();
  const endedAt = writtenAt(note);
  const isLater = (file: string): boolean => writtenAt(path.join(root, file)) > endedAt;
  const state = before ? await accountFor(change.state, before, isLater, { facts, remark }) : change.state;
  const { created_by_checks = [], rewritten_by_checks = [] } = state.builder_handoff ?? {};
  if (created_by_checks.length + rewritten_by_checks.length) writeRuntime(root, CHECKS_WRITE_CODE, true);
  if (state !== change.state)
    return commitChange(project, change, {
      state,
      events: ['checks-wrote-files'],
      removes: [localFiles(change).unaccounted],
    });
  fs.rmSync(note, { force: true });
  return change;
}

/**
 * A cache that the checks create is no part of the implementation, nor is a report while nobody edits it. Code that
 * they create joins the scope. When they rewrite a file, their receipts are about the old text and they run again,
 * unless they are known to write that file every time.
 */
async function accountFor(
  state: ChangeState,
  before: Before,
  isLater: (file: string) => boolean,
  { facts, remark }: Pick<Work, 'facts' | 'remark'>,
): Promise<ChangeState> {
  const handoff = state.builder_handoff;
  if (handoff?.fingerprint !== before.fingerprint) return state;
  const seen = await facts.fact('tree', state);
  if (seen.fingerprint === before.fingerprint || seen.base.id !== before.base.id) return state;

  const was = versionsOf(before.changes);
  const moved = changedBetween(was, versionsOf(seen.changes));
  const later = new Set(moved.filter(isLater));
  const created = seen.changes.flatMap(({ path, from }) =>
    from === null && was[path] === undefined && !later.has(path) ? path : [],
  );
  const plan = planOf(state, await facts.fact('requirements', state));
  // Every run writes its reports and artifacts anew.
  const isDeclared = matcher(plan.flatMap(({ report, artifacts }) => [...(report ?? []), ...(artifacts ?? [])]));
  const isCache = (path: string): boolean => CACHE.test(path) || (isDeclared(path) && !CODE.test(path));
  const isCode = (path: string): boolean => CODE.test(path) && !isCache(path);
  const left = created.filter((path) => !isCode(path)).map((path) => [path, isCache(path) ? '*' : seen.versions[path]]);
  const outputs = { ...state.workspace.check_outputs, ...Object.fromEntries(left) };
  const withOutputs = left.length ? withWorkspace(state, { check_outputs: outputs }) : state;
  // Somebody else has written too, so the handoff no longer holds.
  if (later.size) return withOutputs;

  const known = new Set([...created, ...handoff.created_by_checks, ...handoff.rewritten_by_checks]);
  const rewritten = moved.filter((path) => !known.has(path));
  if (rewritten.length) remark(message('check-rewrote-source', { paths: abridge(rewritten) }));
  const after = await facts.fact('tree', withOutputs);
  const rebound = state.checks.map((receipt) => {
    const check = plan.find((each) => inputsHash(each, before) === receipt.inputs);
    return check && !rewritten.length ? { ...receipt, inputs: after.inputsOf(check) } : receipt;
  });
  return withHandoff(
    { ...withOutputs, checks: rebound },
    {
      fingerprint: after.fingerprint,
      scope: scopeOf(after),
      created_by_checks: [...handoff.created_by_checks, ...created.filter(isCode)],
      rewritten_by_checks: [...handoff.rewritten_by_checks, ...rewritten],
    },
  );
}
