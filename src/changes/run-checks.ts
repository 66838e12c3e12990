import { abridge, message } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import { withHandoff, withWorkspace } from '../engine/transitions.ts';
import { runCheck } from '../evidence/checks.ts';
import { changedBetween, versionsOf } from '../evidence/implementation.ts';
import { redact } from '../evidence/redact.ts';
import type { Check } from '../store/config.ts';
import type { Tree } from '../workflows/facts.ts';
import { planOf } from '../workflows/gates/checks.ts';
import { scopeOf } from '../workflows/gates/handoff.ts';
import { commitChange } from './commit-change.ts';
import type { Change } from './load-change.ts';
import { localFiles } from './place.ts';
import type { Work } from './work.ts';

const CODE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|php|go|rs|java|kts?|scala|swift|cs|c|cc|cpp|h|hpp|sh|ps1|sql|lua|dart|exs?)$/;
const CACHE =
  /cache[^/]*\/|(?:^|\/)(?:coverage|te?mp|\.nyc_output|node_modules)\/|(?:cache|\.(?:log|pyc|tmp|tsbuildinfo|coverage))$/i;

/** Runs checks one after another, saving each receipt as it is earned. */
export async function runChecks(work: Work, from: Change, checks: Check[]): Promise<Change | null> {
  const { project } = work.context;
  const before = await work.facts.fact('tree', from.state);
  let change: Change | null = from;
  for (const check of checks) {
    const run = () => runCheck(project.root, check, before.inputsOf(check), localFiles(from).log(check.id));
    const receipt =
      check.optional && !before.touches(check)
        ? {
            id: check.id,
            run: redact(project.root, check.run),
            status: 'skipped' as const,
            exit_code: null,
            duration_ms: 0,
            inputs: before.inputsOf(check),
          }
        : await work.timed(`check:${check.id}`, message('running-check', { id: check.id }), run);
    const state: ChangeState = { ...change.state, checks: [...change.state.checks, receipt] };
    change = await commitChange(project, change, { state, events: [`check-${receipt.status}`] });
    if (!change) return null;
  }
  work.facts.forget();
  const state = await absorbWrites(work, change.state, before);
  return state === change.state ? change : commitChange(project, change, { state, events: ['checks-wrote-files'] });
}

/**
 * Accounts for what the checks wrote. A cache that they create is no part of the implementation, nor is a report while
 * nobody edits it. Code that
 * they create joins the scope. When they rewrite a file, their receipts are about the old text and they run again,
 * unless they are known to write that file every time.
 */
async function absorbWrites({ facts, remark }: Work, state: ChangeState, before: Tree): Promise<ChangeState> {
  const seen = await facts.fact('tree', state);
  const handoff = state.builder_handoff;
  if (!handoff || seen.fingerprint === before.fingerprint || seen.base.id !== before.base.id) return state;

  const was = versionsOf(before.changes);
  const created = seen.changes.flatMap(({ path, from }) => (from === null && was[path] === undefined ? path : []));
  const known = new Set([...created, ...handoff.created_by_checks, ...handoff.rewritten_by_checks]);
  const rewritten = changedBetween(was, versionsOf(seen.changes)).filter((path) => !known.has(path));
  if (rewritten.length) remark(message('check-rewrote-source', { paths: abridge(rewritten) }));
  const isCode = (path: string): boolean => CODE.test(path) && !CACHE.test(path);

  const left = created
    .filter((path) => !isCode(path))
    .map((path) => [path, CACHE.test(path) ? '*' : seen.versions[path]]);
  const outputs = { ...state.workspace.check_outputs, ...Object.fromEntries(left) };
  const withOutputs = withWorkspace(state, { check_outputs: outputs });
  const after = await facts.fact('tree', withOutputs);
  const plan = planOf(state, await facts.fact('requirements', state));
  const rebound = state.checks.map((receipt) => {
    const check = plan.find((each) => before.inputsOf(each) === receipt.inputs);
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
