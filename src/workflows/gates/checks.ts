import { digest } from '../../engine/digest.ts';
import { type Finding, message } from '../../engine/finding.ts';
import type { ChangeState, Handoff, Receipt } from '../../engine/state.ts';
import { withHandoff } from '../../engine/transitions.ts';
import type { Check } from '../../store/config.ts';
import { defineGate, type Effect, type Gate, type Outcome, type Requirements } from '../facts.ts';
import { afterFailure, type Returns, withRound } from './repair.ts';

const MOST_INTERRUPTIONS = 2;

/** The confirmed plan, and what the user has let the Verifier add to it. */
export function planOf(state: ChangeState, { checks }: Requirements): Check[] {
  const requested = state.builder_handoff?.requested_checks ?? [];
  return [...checks, ...requested.flatMap(({ id, run, decision }) => (decision === 'run' ? { id, run } : []))];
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

const isFailure = (
  receipt: Receipt,
): receipt is Receipt & { status: Exclude<Receipt['status'], 'passed' | 'skipped'> } =>
  receipt.status !== 'passed' && receipt.status !== 'skipped';

export function checksPass(returns: Returns): Gate {
  return defineGate({
    needs: ['requirements', 'tree', 'config', 'logOf', 'interruptions'],
    judge(state, { requirements, tree, config, logOf, interruptions }, input) {
      const plan = planOf(state, requirements);
      const current = state.checks.filter(({ id, inputs }) =>
        plan.some((check) => check.id === id && tree.inputsOf(check) === inputs),
      );
      if (current.length < state.checks.length)
        return { kind: 'record', state: { ...state, checks: current }, event: 'receipts-stale' };
      const due = plan.filter((check) => !current.some(({ id }) => id === check.id));
      if (due.length) return unlessInterrupted({ kind: 'run-checks', checks: due }, state, interruptions, input.choose);

      const failed = current.filter(isFailure);
      if (!failed.length) return undefined;
      const findings = failed.map(({ id, run, status, exit_code, duration_ms }): Finding => {
        const { path, excerpt } = logOf(id);
        const params = { id, run, code: exit_code ?? '-', seconds: Math.round(duration_ms / 1000), log: path, excerpt };
        return message(`check-${status}`, params);
      });
      // What the sandbox stopped says nothing about the code: it leaves no receipt, and costs no repair budget.
      const kept = { ...state, checks: current.filter(({ status }) => status !== 'sandboxed') };
      const unresolved = kept.checks.filter(isFailure).map(({ id, run }) => ({ id, reason: run }));
      if (!unresolved.length)
        return { kind: 'record', state: kept, event: 'checks-sandboxed', refused: 'gate', halts: true, findings };
      const recorded = withRound(kept, { outcome: 'check-fail', unresolved, summary: '', completed_at: input.now });
      return {
        kind: 'record',
        state: afterFailure(recorded, returns, config),
        event: 'checks-failed',
        refused: 'gate',
        spends: true,
        findings,
      };
    },
  });
}
