import fs from 'node:fs';
import path from 'node:path';
import { abridge, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { withHandoff, withLoop, withoutVerdict, withWorkspace } from '../../engine/transitions.ts';
import { changedBetween, type Implementation, inputsHash, versionsOf } from '../../evidence/implementation.ts';
import type { Check } from '../../store/config.ts';
import { ifPresent, readRuntime, writeRuntime } from '../../store/files.ts';
import { matcher } from '../../store/globs.ts';
import { lineageOf } from '../../store/paths.ts';
import { planOf } from '../../workflows/gates/checks.ts';
import { scopeOf } from '../../workflows/gates/handoff.ts';
import { commitChange } from '../commit-change.ts';
import type { Change } from '../load-change.ts';
import { localFiles } from '../place.ts';
import { rememberWritten, watchFiles } from './watch-files.ts';
import type { Work } from './work.ts';

// One walk at the end of a command serves for all its slow work. Until it is taken, a runtime file holds the files as
// they were last accounted for and when checks ran, which tells what the checks wrote from what anybody else did.

const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|php|go|rs|java|kts?|scala|swift|cs|c|cc|cpp|h|hpp|sh|ps1|sql|lua|dart|exs?)$/;
const CACHE =
  /cache[^/]*\/|(?:^|\/)(?:coverage|te?mp|\.nyc_output|node_modules)\/|(?:cache|\.(?:log|pyc|tmp|tsbuildinfo|coverage))$/i;

type Before = Pick<Implementation, 'base' | 'changes' | 'fingerprint' | 'starts' | 'unclaimed'>;

interface Unconfirmed {
  /** When checks ran, by the file system's clock. A run that came straight after a walk has no start. */
  runs?: { from?: number; to: number; touched: string[] }[];
  /** The checks that began on doubted facts. */
  presumed?: string[];
  /** A Verifier has answered. */
  isJudged?: true;
}

type Note = Before & Unconfirmed;

function beforeOf({ base, changes, fingerprint, starts, unclaimed }: Before): Before {
  return { base, changes, fingerprint, starts, unclaimed };
}

/** A note that holds only the files was written as the checks ended. */
function readNote(root: string, change: Change): Note | null {
  const file = localFiles(change).unaccounted;
  const note = readRuntime<Note>(root, file);
  const isBare = note && !note.runs && !note.presumed && !note.isJudged;
  return isBare ? { ...note, runs: [{ to: lastWritten(root, file), touched: [] }] } : note;
}

export function noteUnconfirmed(root: string, change: Change, tree: Before, more: Unconfirmed): void {
  writeRuntime(root, localFiles(change).unaccounted, { ...readNote(root, change), ...beforeOf(tree), ...more });
}

/** The function returned notes that the checks have ended. */
export function noteChecksBegun(work: Work, change: Change, tree: Implementation, checks: Check[]): () => void {
  const { root } = work.context.project;
  const { runs = [], presumed = [] } = readNote(root, change) ?? {};
  // The mark is written as slow work begins, and as each part of it ends.
  const now = (): number => lastWritten(root, localFiles(change).work);
  const from = work.facts.isDoubted() ? now() : undefined;
  if (from) noteUnconfirmed(root, change, tree, { presumed: [...presumed, ...checks.map(({ id }) => id)] });
  const rereadTouched = watchFiles(work, tree);
  return () => noteUnconfirmed(root, change, tree, { runs: [...runs, { from, to: now(), touched: rereadTouched() }] });
}

const statOf = (root: string, file: string): fs.Stats | null => ifPresent(() => fs.lstatSync(path.join(root, file)));

/** A file that is gone went no later than the last change to its folder. */
function lastWritten(root: string, file: string): number {
  return statOf(root, file)?.ctimeMs ?? lastWritten(root, path.dirname(file));
}

/** A new file must also have been made during a check, or a formatter would turn anybody's into its own output. */
function isByChecks(root: string, { runs = [] }: Note, file: string, isNew: boolean): boolean {
  const stat = statOf(root, file);
  const wasChecking = (at: number): boolean => runs.some(({ from = 0, to }) => from <= at && at <= to);
  // Some file systems keep no date of birth.
  if (stat) return wasChecking(stat.ctimeMs) && (!isNew || !stat.birthtimeMs || wasChecking(stat.birthtimeMs));
  const gone = lineageOf(file).filter((each) => !statOf(root, each));
  return runs.some(
    ({ from, to, touched }) => gone.some((each) => touched.includes(each)) || (!from && lastWritten(root, file) <= to),
  );
}

/**
 * Accounts for what the checks wrote, as far as the facts show it, and for good once they are confirmed.
 * Null when the change was altered meanwhile and must be read again.
 */
export async function absorbCheckWrites(
  work: Pick<Work, 'context' | 'facts' | 'remark'>,
  change: Change,
): Promise<Change | null> {
  const { facts, context } = work;
  const { root } = context.project;
  const file = localFiles(change).unaccounted;
  const note = readNote(root, change);
  const state = note ? await accountFor(change.state, note, work) : change.state;
  if (state === change.state) {
    if (!facts.isDoubted()) fs.rmSync(path.join(root, file), { force: true });
    return change;
  }
  const isRebound = state.builder_handoff?.fingerprint !== note?.fingerprint;
  const rest = { ...note, ...(isRebound && beforeOf(await facts.fact('tree', state))) };
  return commitChange(context.project, change, {
    state,
    events: [isRebound || state.workspace !== change.state.workspace ? 'checks-wrote-files' : 'receipts-stale'],
    ...(facts.isDoubted() ? { writes: [{ path: file, text: JSON.stringify(rest) }] } : { removes: [file] }),
  });
}

/** Takes back the pass and the receipts that were given on files which turn out to have been others. */
function withoutPresumed(state: ChangeState, { presumed = [], isJudged }: Note): ChangeState {
  const checks = state.checks.filter(({ id }) => !presumed.includes(id));
  const checked = checks.length < state.checks.length ? { ...state, checks } : state;
  if (!isJudged || state.verification?.verdict !== 'pass') return checked;
  const pass = state.history.findLast(({ outcome }) => outcome === 'pass');
  return { ...withoutVerdict(checked), earlier: null, history: state.history.filter((round) => round !== pass) };
}

/**
 * A cache that the checks create is no part of the implementation, nor is a report while nobody edits it. Code that
 * they create joins the scope. When they rewrite a file, their receipts are about the old text and they run again,
 * unless they are known to write that file every time.
 */
async function accountFor(
  state: ChangeState,
  before: Note,
  { context, facts, remark }: Pick<Work, 'context' | 'facts' | 'remark'>,
): Promise<ChangeState> {
  const { root } = context.project;
  const handoff = state.builder_handoff;
  if (handoff?.fingerprint !== before.fingerprint) return state;
  const seen = await facts.fact('tree', state);
  if (seen.fingerprint === before.fingerprint) return state;
  if (seen.base.id !== before.base.id) return withoutPresumed(state, before);

  const was = versionsOf(before.changes);
  const moved = changedBetween(was, versionsOf(seen.changes));
  const added = new Set(
    seen.changes.flatMap(({ path, from }) => (from === null && was[path] === undefined ? path : [])),
  );
  const foreign = new Set(
    moved.filter(
      (path) => !isByChecks(root, before, path, added.has(path) && !(path in state.workspace.check_outputs)),
    ),
  );
  const created = [...added].filter((path) => !foreign.has(path));
  const plan = planOf(state, await facts.fact('requirements', state));
  // Every run writes its reports and artifacts anew.
  const isDeclared = matcher(plan.flatMap(({ report, artifacts }) => [...(report ?? []), ...(artifacts ?? [])]));
  const isCache = (path: string): boolean => CACHE.test(path) || (isDeclared(path) && !CODE.test(path));
  const isCode = (path: string): boolean => CODE.test(path) && !isCache(path);
  const left = created.filter((path) => !isCode(path)).map((path) => [path, isCache(path) ? '*' : seen.versions[path]]);
  const outputs = { ...state.workspace.check_outputs, ...Object.fromEntries(left) };
  const withOutputs = left.length ? withWorkspace(state, { check_outputs: outputs }) : state;
  // Somebody else has written too, so the handoff no longer holds.
  if (foreign.size) return withoutPresumed(withOutputs, before);

  const known = new Set([...created, ...handoff.created_by_checks, ...handoff.rewritten_by_checks]);
  const rewritten = moved.filter((path) => !known.has(path));
  if (rewritten.length) remark(message('check-rewrote-source', { paths: abridge(rewritten) }));
  rememberWritten(
    root,
    moved.filter((path) => isCode(path) || !created.includes(path)),
  );
  const after = await facts.fact('tree', withOutputs);
  const rebound = state.checks.map((receipt) => {
    const check = plan.find((each) => inputsHash(each, before) === receipt.inputs);
    return check && !rewritten.length ? { ...receipt, inputs: after.inputsOf(check) } : receipt;
  });
  // A packet that was made of the old files is not to be given to a subagent.
  const dispatched = after.fingerprint === before.fingerprint ? state.loop.dispatched : null;
  return withHandoff(withLoop({ ...withOutputs, checks: rebound }, { dispatched }), {
    fingerprint: after.fingerprint,
    scope: scopeOf(after),
    created_by_checks: [...handoff.created_by_checks, ...created.filter(isCode)],
    rewritten_by_checks: [...handoff.rewritten_by_checks, ...rewritten],
  });
}
