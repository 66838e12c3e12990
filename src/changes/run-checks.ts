import { message } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import { runCheck } from '../evidence/checks.ts';
import { redact } from '../evidence/redact.ts';
import type { Check } from '../store/config.ts';
import { exists, signature } from '../store/files.ts';
import { CHECKS_WRITE_CODE } from '../store/paths.ts';
import { absorbCheckWrites, noteChecksEnded } from './check-writes.ts';
import { commitChange } from './commit-change.ts';
import type { Change } from './load-change.ts';
import { localFiles } from './place.ts';
import type { Work } from './work.ts';

/** Runs checks one after another, saving each receipt as it is earned. */
export async function runChecks(work: Work, from: Change, checks: Check[]): Promise<Change | null> {
  const { project } = work.context;
  const before = await work.facts.fact('tree', from.state);
  const signatures = (): string => before.scope.map(({ path }) => signature(project.root, path)).join();
  const untouched = signatures();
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
  noteChecksEnded(project.root, change, before);
  work.facts.doubt();
  // A Verifier would be wasted on files that the checks have rewritten, so any sign of that is looked into first.
  const isSuspect = exists(project.root, CHECKS_WRITE_CODE) || signatures() !== untouched;
  return isSuspect ? absorbCheckWrites(work, change) : change;
}
