import { digest } from '../../engine/digest.ts';
import { message } from '../../engine/finding.ts';
import { type ChangeState, type Handoff, holds, type Receipt } from '../../engine/state.ts';
import { withHandoff } from '../../engine/transitions.ts';
import type { Check } from '../../store/config.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../../store/config-values.ts';
import { defineGate, type Effect, type Gate, type Outcome, type Requirements } from '../facts.ts';
import { failureFinding, isOld, longerLimitOffered, oldFailuresAccepted } from './failures.ts';
import { afterFailure, lastRound, type Returns, refund, withRound } from './repair.ts';

const MOST_INTERRUPTIONS = 2;

/** The confirmed plan, and what the user has let the Verifier add to it. */
export function planOf(state: ChangeState, { checks }: Requirements): Check[] {
  const requested = state.builder_handoff?.requested_checks ?? [];
  const allowed = requested.flatMap(({ id, run, decision }): Check[] =>
    decision === 'run' && !checks.some((check) => check.id === id) ? [{ id, run }] : [],
  );
  return [...checks, ...allowed].map((check) => {
    const limit = state.limits.find(({ id }) => id === check.id);
    return limit ? { ...check, timeout: Math.max(limit.seconds, check.timeout ?? 0) } : check;
  });
}

/** Work that keeps being killed is probably outlasting its host's limit, and starting it again would loop for ever. */
export function unlessInterrupted(effect: Effect, state: ChangeState, interruptions: number, choose?: string): Outcome {
  if (interruptions < MOST_INTERRUPTIONS || choose === 'retry') return { kind: 'perform', effect };
  return {
    kind: 'stop',
    refused: 'gate',
    findings: [message('interrupted-twice')],
    remedy: ['next', state.name, '--choose', 'retry'],
  };
}

/** Comet runs commands outside the host's permission prompts, so one that the user has not seen is a question. */
export const requestedChecksSeen = defineGate({
  needs: ['redact'],
  judge({ builder_handoff: handoff }, { redact }) {
    const open = handoff?.requested_checks.filter(({ decision }) => decision === 'open') ?? [];
    if (!handoff || !open.length) return undefined;
    const decide = (decision: Handoff['requested_checks'][number]['decision']) => (state: ChangeState) =>
      withHandoff(state, {
        requested_checks: handoff.requested_checks.map((check) =>
          open.includes(check) ? { ...check, decision } : check,
        ),
      });
    return {
      kind: 'ask',
      question: {
        id: 'confirm-requested-checks',
        subject: digest(open),
        details: open.map(({ id, run }) => message('check-planned', { id, run: redact(run) })),
        options: [
          { id: 'confirm', apply: decide('run') },
          { id: 'skip', apply: decide('skip') },
        ],
      },
    };
  },
});

/** These say nothing about the code: they leave no receipt, and cost no repair budget. */
const isHindered = ({ status }: Receipt): boolean => status === 'sandboxed' || status === 'port-taken';

const limitOf = (check: Check | undefined): number => check?.timeout ?? DEFAULT_TIMEOUT_SECONDS;

/** The config's limit was raised after the check timed out. Clocks differ a little, hence the margin. */
const hasMoreTime = (check: Check, { status, duration_ms }: Receipt): boolean =>
  status === 'timed-out' && limitOf(check) * 1000 > duration_ms * 1.1 + 100;

/** The checks before the Verifier, or the `final` ones after it. */
export function checksPass(returns: Returns, final = false): Gate {
  return defineGate({
    needs: ['requirements', 'tree', 'config', 'logOf', 'interruptions'],
    judge(state, { requirements, tree, config, logOf, interruptions }, input) {
      const plan = new Map(planOf(state, requirements).map((check) => [check.id, check]));
      const current = state.checks.filter((receipt) => {
        const check = plan.get(receipt.id);
        return check && tree.inputsOf(check) === receipt.inputs && !hasMoreTime(check, receipt);
      });
      if (current.length < state.checks.length)
        return { kind: 'record', state: { ...state, checks: current }, event: 'receipts-stale' };
      const perform = (kind: 'run-checks' | 'compare', checks: Check[]): Outcome =>
        unlessInterrupted({ kind, checks }, state, interruptions, input.choose);

      const failed = current.filter((receipt) => !holds(receipt));
      if (!failed.length) {
        const ran = new Set(current.map(({ id }) => id));
        const due = [...plan.values()].filter((check) => !check.final === !final && !ran.has(check.id));
        return due.length ? perform('run-checks', due) : forgiven(state);
      }
      const uncompared = failed.filter(
        ({ status, baseline }) => state.old_failures && status === 'failed' && !baseline,
      );
      if (uncompared.length)
        return perform(
          'compare',
          uncompared.flatMap(({ id }) => plan.get(id) ?? []),
        );

      const findings = failed.flatMap((receipt) =>
        isOld(receipt) ? [] : failureFinding(receipt, plan.get(receipt.id), logOf),
      );
      const kept = { ...state, checks: current.filter((receipt) => !isHindered(receipt)) };
      const slow = failed.filter(({ status }) => status === 'timed-out');
      const faults = failed.filter((receipt) => !isHindered(receipt) && !isOld(receipt) && !slow.includes(receipt));
      if (faults.length) {
        const unresolved = faults.map(({ id, run }) => ({ id, reason: run }));
        const recorded = withRound(kept, { outcome: 'check-fail', unresolved, summary: '', completed_at: input.now });
        const repairing = suspending(state, afterFailure(recorded, returns, config));
        return { kind: 'record', state: repairing, event: 'checks-failed', refused: 'gate', spends: true, findings };
      }
      if (failed.some(isHindered))
        return { kind: 'record', state: kept, event: 'checks-hindered', refused: 'gate', halts: true, findings };
      const limits = slow.map(({ id }) => ({ id, seconds: limitOf(plan.get(id)) }));
      return slow.length ? longerLimitOffered(limits, findings, returns) : oldFailuresAccepted(state, failed, returns);
    },
  });
}

/** A final check may prove flaky or to have failed before, and nobody should then judge the same files again. */
function suspending({ verification }: ChangeState, failed: ChangeState): ChangeState {
  return verification?.verdict === 'pass' && failed.earlier
    ? { ...failed, earlier: { ...failed.earlier, suspended: verification } }
    : failed;
}

/** A round that failed only for checks that have now passed on the same files was no repair. */
function forgiven(state: ChangeState): Outcome | undefined {
  const round = lastRound(state);
  const isFlaky = ({ id }: { id: string }): boolean =>
    state.checks.some((receipt) => receipt.id === id && receipt.flaky);
  return round?.outcome === 'check-fail' &&
    round.fingerprint === state.builder_handoff?.fingerprint &&
    round.unresolved.every(isFlaky)
    ? { kind: 'record', state: refund(state), event: 'failure-flaky' }
    : undefined;
}
