import { type Finding, message } from '../../engine/finding.ts';
import type { Receipt } from '../../engine/state.ts';
import { excerptOf, runCheck } from '../../evidence/checks.ts';
import { matcher } from '../../evidence/implementation.ts';
import { redact } from '../../evidence/redact.ts';
import type { Check } from '../../store/config.ts';
import { RUNTIME } from '../../store/paths.ts';
import { planOf } from '../../workflows/gates/checks.ts';
import type { Context } from '../context.ts';
import type { Voucher } from './branch-changes.ts';

export type Rerun = Omit<Receipt, 'inputs'>;

/** The base's checks, then what each change was verified with. A command that is asked for twice runs once. */
export function checksOf(root: string, configured: Check[], vouchers: Voucher[]): Check[] {
  // The receipts say what was confirmed, whatever the documents say now. The plan adds what a receipt leaves out.
  const confirmed = vouchers.flatMap(({ state, requirements }) =>
    state.checks.flatMap(({ id, run, status }): Check | never[] => {
      const planned = planOf(state, requirements).find((check) => check.id === id && redact(root, check.run) === run);
      const isSuperseded = configured.some((check) => check.id === id);
      return planned ?? (isSuperseded || status === 'skipped' ? [] : { id, run });
    }),
  );
  const distinct = new Map<string, Check>();
  for (const check of [...configured, ...confirmed]) {
    const key = JSON.stringify([check.run, check.cwd ?? '.']);
    const known = distinct.get(key);
    if (!known || (known.optional && !check.optional)) distinct.set(key, check);
  }
  return [...distinct.values()];
}

export async function rerunChecks(
  { project: { root }, progress }: Context,
  checks: Check[],
  changed: string[],
): Promise<{ reruns: Rerun[]; failures: Finding[] }> {
  const reruns: Rerun[] = [];
  const failures: Finding[] = [];
  for (const [index, check] of checks.entries()) {
    const { id, optional, inputs } = check;
    const isInput = inputs && matcher(inputs);
    if (optional && isInput && !changed.some((file) => isInput(file))) {
      reruns.push({ id, run: redact(root, check.run), status: 'skipped', exit_code: null, duration_ms: 0 });
      continue;
    }
    // Numbered, since two changes may give one id to different commands.
    const log = `${RUNTIME}/ci/${index + 1}.log`;
    const done = progress(message('running-check', { id }), undefined);
    const { run, status, exit_code, duration_ms } = await runCheck(root, check, '', log).finally(done);
    reruns.push({ id, run, status, exit_code, duration_ms });
    if (status !== 'passed' && status !== 'skipped')
      failures.push(message('ci-check-failed', { id, run, status, log, excerpt: excerptOf(root, log) }));
  }
  return { reruns, failures };
}
