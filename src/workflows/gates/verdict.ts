import { digest } from '../../engine/digest.ts';
import { type Finding, isRefusal, message } from '../../engine/finding.ts';
import type { ChangeState, Round } from '../../engine/state.ts';
import { defineGate, type Gate } from '../facts.ts';
import { unlessInterrupted } from './checks.ts';
import { evidenceLines } from './evidence-lines.ts';
import { rejectsPass } from './judgement.ts';
import { afterFailure, type Returns, retry, reviseImplementation, reviseRequirements } from './repair.ts';
import { requested, unusable, withoutVerifier, withVerdict } from './verifier-answers.ts';

/** Names one question to a Verifier, so that an answer about other files or requirements is never taken for it. */
export function packetId({ builder_handoff, confirmed, loop }: ChangeState): string {
  return digest([builder_handoff?.fingerprint, confirmed?.hash, loop.retry_epoch, loop.attempt]).slice(0, 16);
}

/** Whether a verdict on these files and requirements stands, though it may wait for a person's part. */
function isJudged({ verification, builder_handoff, confirmed }: ChangeState): boolean {
  return (
    verification !== null &&
    verification.verdict !== 'fail' &&
    verification.fingerprint === builder_handoff?.fingerprint &&
    verification.requirements === confirmed?.hash
  );
}

export function hasPassed(state: ChangeState): boolean {
  return isJudged(state) && state.verification?.verdict === 'pass';
}

export function unresolvedFindings(round: Pick<Round, 'unresolved'>): Finding[] {
  return round.unresolved.map((item) => message(item.id === 'user' ? 'pass-rejected' : 'item-failed', item));
}

/** What a round that failed leaves to repair: items, or else checks. */
export function repairsOf(round: Round): Finding[] {
  return round.outcome === 'fail'
    ? unresolvedFindings(round)
    : round.unresolved.map(({ id, reason }) => message('check-to-repair', { id, run: reason }));
}

/** The same files and requirements get no second roll, unless the user orders one. */
export function notJudgedBefore(returns: Returns): Gate {
  return defineGate({
    needs: [],
    judge(state) {
      const round = state.history.findLast(
        ({ outcome, fingerprint, requirements, retry_epoch }) =>
          ['pass', 'fail', 'blocked'].includes(outcome) &&
          fingerprint === state.builder_handoff?.fingerprint &&
          requirements === state.confirmed?.hash &&
          retry_epoch === state.loop.retry_epoch,
      );
      if (round?.outcome !== 'fail') return undefined;
      return {
        kind: 'ask',
        refused: 'gate',
        findings: [message('unchanged-since-failure')],
        question: {
          id: 'confirm-retry',
          subject: digest([round, state.loop.iteration]),
          details: unresolvedFindings(round),
          options: [retry, reviseImplementation(returns), reviseRequirements(returns)],
        },
      };
    },
  });
}

/** A pass that a final check set aside stands again, while the files and requirements are those that it was about. */
export const passResumed = defineGate({
  needs: [],
  judge(state) {
    const { suspended, acceptance = [] } = state.earlier ?? {};
    const resumed = { ...state, verification: suspended ?? null, acceptance, earlier: null };
    return !state.verification && isJudged(resumed)
      ? { kind: 'record', state: resumed, event: 'pass-resumed' }
      : undefined;
  },
});

/** With no Verifier to be had, the user may settle for the checks. The items then stay unverified. */
export function verifierAvailable(returns: Returns): Gate {
  return defineGate({
    needs: ['requirements'],
    when: (state, input) => !isJudged(state) && input.verdict === undefined,
    judge(state, { requirements }, { choose, now }) {
      if (state.loop.stop_reason !== 'no-verifier') {
        if (choose !== 'no-verifier' || !state.loop.dispatched) return undefined;
        return { kind: 'record', state: withoutVerifier(state), event: 'verifier-unavailable', spends: true };
      }
      const degrade = (asked: ChangeState): ChangeState =>
        withVerdict(asked, 'user-confirmed-degraded', { summary: '', risks: [], acceptance: [] }, now);
      return {
        kind: 'ask',
        question: {
          id: 'confirm-verifier-unavailable',
          subject: packetId(state),
          details: evidenceLines(state, requirements.checks),
          options: [retry, { id: 'accept-unverified', apply: degrade }, reviseImplementation(returns)],
        },
      };
    },
  });
}

export function verifierPasses(returns: Returns): Gate {
  return defineGate({
    needs: ['answer', 'requirements', 'config', 'interruptions'],
    when: (state) => !isJudged(state),
    judge(state, { answer, requirements, config, interruptions }, input) {
      if (answer === 'awaited') return { kind: 'stop' };
      if (!answer)
        return unlessInterrupted({ kind: 'run-verifier', packet: packetId(state) }, state, interruptions, input.choose);
      const { assurance, content } = answer;
      if (isRefusal(content))
        return input.verdict === undefined
          ? unusable(state, content.findings, input.now)
          : { kind: 'stop', ...content };
      if (content.request_checks.length) return requested(state, content, requirements, input.now);

      const judged = withVerdict(state, assurance, content, input.now);
      const round = judged.history.at(-1);
      if (round?.outcome !== 'fail')
        return { kind: 'record', state: judged, event: `verdict-${round?.outcome}`, spends: true };
      return {
        kind: 'record',
        state: afterFailure(judged, returns, config),
        event: 'verdict-fail',
        refused: 'gate',
        spends: true,
        findings: unresolvedFindings(round),
      };
    },
  });
}

/** Anybody can type a verdict, so one that Comet did not see being given needs the user's word. */
export function passAccepted(returns: Returns): Gate {
  return defineGate({
    needs: ['redact', 'requirements'],
    when: ({ verification }) => verification?.accepted === false,
    judge(judged, { redact, requirements }, input) {
      const { verification } = judged;
      if (!verification) return undefined;
      const accept = (state: ChangeState): ChangeState => ({
        ...state,
        verification: { ...verification, accepted: true },
      });
      return {
        kind: 'ask',
        question: {
          id: 'confirm-skill-coordinated-pass',
          subject: digest(verification),
          details: [
            message('verdict-summary', { summary: verification.summary }),
            ...evidenceLines(judged, requirements.checks),
          ],
          options: [{ id: 'confirm', apply: accept }, rejectsPass(returns, input, redact)],
        },
      };
    },
  });
}
