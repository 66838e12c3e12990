import { literalPattern } from '../../documents/literal-pattern.ts';
import { type Finding, message } from '../../engine/finding.ts';
import { holds, type Receipt } from '../../engine/state.ts';
import { runCheck, unaffected } from '../../evidence/checks.ts';
import { excerptOf } from '../../evidence/excerpt.ts';
import { redact } from '../../evidence/redact.ts';
import type { Check, Config } from '../../store/config.ts';
import { RUNTIME } from '../../store/paths.ts';
import { planOf } from '../../workflows/gates/checks.ts';
import type { Context } from '../context.ts';
import type { Voucher } from './branch-changes.ts';

export type Rerun = Omit<Receipt, 'inputs'>;

/** A command that names its change's folder follows that folder into the archive. */
function followed(check: Check, { workflow, name, folder }: Voucher, config: Config): Check {
  const active = literalPattern(`${workflow.layout(config).changes}/${name}`);
  const moved = (text: string): string => text.replace(new RegExp(`${active}(?![\\w-])`, 'g'), () => folder);
  return { ...check, run: moved(check.run), cwd: check.cwd && moved(check.cwd) };
}

/** The base's checks, then what each change was verified with. A command that is asked for twice runs once. */
export function checksOf(root: string, configured: readonly Check[], vouchers: Voucher[], config: Config): Check[] {
  // The receipts say what was confirmed, whatever the documents say now. The plan adds what a receipt leaves out.
  const confirmed = vouchers.flatMap((voucher) =>
    voucher.state.checks.flatMap(({ id, run, status }): Check | never[] => {
      const planned = planOf(voucher.state, voucher.requirements).find(
        (check) => check.id === id && redact(root, check.run) === run,
      );
      const isSuperseded = configured.some((check) => check.id === id);
      if (planned) return followed(planned, voucher, config);
      return isSuperseded || status === 'skipped' || status === 'unaffected' ? [] : { id, run };
    }),
  );
  const distinct = new Map<string, Check>();
  for (const check of [...configured, ...confirmed]) {
    const key = JSON.stringify([check.run, check.cwd ?? '.', check.service?.run]);
    const known = distinct.get(key) ?? check;
    const inputs = known.inputs && check.inputs && [...new Set([...known.inputs, ...check.inputs])];
    distinct.set(key, { ...(known.optional && !check.optional ? check : known), inputs });
  }
  return [...distinct.values()];
}

/** `receipts` are those that the branch's changes were verified with: what the user accepted as failing may still fail. */
export async function rerunChecks(
  { project: { root }, progress }: Context,
  checks: Check[],
  due: Check[],
  receipts: Receipt[],
): Promise<{ reruns: Rerun[]; failures: Finding[] }> {
  const reruns: Rerun[] = [];
  const failures: Finding[] = [];
  for (const [index, check] of checks.entries()) {
    const { id } = check;
    if (!due.includes(check)) {
      const { inputs, ...receipt } = unaffected(root, check);
      reruns.push(receipt);
      continue;
    }
    // Numbered, since two changes may give one id to different commands.
    const log = `${RUNTIME}/ci/${index + 1}.log`;
    const done = progress(message('running-check', { id }), undefined);
    const accepted = receipts.filter(
      (each) => each.status === 'already-failing' && each.run === redact(root, check.run) && each.id === id,
    );
    const known = accepted.flatMap(({ failing = [] }) => failing);
    const { inputs, ...ran } = await runCheck(root, check, { log, known }).finally(done);
    const isAccepted = accepted.some(
      ({ exit_code, baseline }) =>
        exit_code === ran.exit_code &&
        (baseline?.result === 'old-whole' || ran.failing?.every((name) => known.includes(name))),
    );
    const { run } = ran;
    const status = ran.status === 'failed' && isAccepted ? 'already-failing' : ran.status;
    reruns.push({ ...ran, status });
    if (!holds({ status }))
      failures.push(
        message('ci-check-failed', {
          id,
          run,
          status,
          log,
          excerpt: excerptOf(
            root,
            log,
            ran.failing?.filter((name) => !known.includes(name)),
          ),
        }),
      );
  }
  return { reruns, failures };
}
