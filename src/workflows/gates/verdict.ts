import { digest } from '../../engine/digest.ts';
import { type Finding, isRefusal, message } from '../../engine/finding.ts';
import type { Assurance, ChangeState, Item, Round } from '../../engine/state.ts';
import { withHandoff, withLoop } from '../../engine/transitions.ts';
import type { Answer } from '../../evidence/answer.ts';
import { defineGate, type Gate, type Outcome, type Requirements } from '../facts.ts';
import { planOf, unlessInterrupted } from './checks.ts';
import { evidenceLines } from './evidence-lines.ts';
import { rejectsPass } from './judgement.ts';
import { afterFailure, type Returns, retry, reviseImplementation, reviseRequirements, withRound } from './repair.ts';

export const MOST_REQUESTS = 2;
const MOST_EXECUTION_FAILURES = 3;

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

export function withoutVerifier(state: ChangeState): ChangeState {
  return withLoop(state, { stop_reason: 'no-verifier', dispatched: null });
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

const answered = (state: ChangeState): ChangeState =>
  withLoop(state, { attempt: state.loop.attempt + 1, dispatched: null });

function withVerdict(
  state: ChangeState,
  assurance: Assurance,
  answer: Pick<Answer, 'summary' | 'risks' | 'acceptance'>,
  now: string,
): ChangeState {
  const results = new Map(answer.acceptance.map((item) => [item.id, item]));
  const advisory = new Set(state.acceptance.flatMap(({ id, role }) => (role === 'advisory' ? id : [])));
  const having = (result: string) =>
    answer.acceptance.flatMap(({ id, reason, result: its }) =>
      its === result && !advisory.has(id) ? { id, reason } : [],
    );
  const failed = having('failed');
  // Nobody is asked to try a change that has failed already.
  const manual = state.acceptance.flatMap(({ id, role }) => (role === 'manual' ? { id, reason: '' } : []));
  const unjudged = (role: Item['role']): Item['result'] =>
    role !== 'manual' ? 'unverified' : failed.length ? 'pending' : 'blocked';
  const blocked = [...having('blocked'), ...manual];
  const verdict = failed.length ? 'fail' : blocked.length ? 'blocked' : 'pass';
  const { summary, risks } = answer;
  const judged: ChangeState = {
    ...withLoop(answered(state), { execution_failure_count: 0, stop_reason: null }),
    acceptance: state.acceptance.map((item) => ({
      ...item,
      ...(results.get(item.id) ?? { result: unjudged(item.role), reason: null }),
    })),
    earlier: null,
    verification: {
      verdict,
      assurance,
      accepted: assurance !== 'skill-coordinated',
      fingerprint: state.builder_handoff?.fingerprint ?? '',
      requirements: state.confirmed?.hash ?? '',
      summary,
      risks,
      completed_at: now,
    },
  };
  return withRound(judged, {
    outcome: verdict,
    unresolved: failed.length ? failed : blocked,
    summary,
    completed_at: now,
  });
}

/** A Verifier that died or talked nonsense says nothing about the code, so it costs no repair budget. */
function unusable(state: ChangeState, findings: Finding[], now: string): Outcome {
  const failures = state.loop.execution_failure_count + 1;
  const summary = findings.map(({ id }) => id).join(', ');
  const counted = withLoop(answered(state), { execution_failure_count: failures });
  const recorded = withRound(counted, { outcome: 'execution-error', unresolved: [], summary, completed_at: now });
  const givesUp = failures >= MOST_EXECUTION_FAILURES;
  return {
    kind: 'record',
    state: givesUp ? withoutVerifier(recorded) : recorded,
    event: 'verifier-error',
    refused: 'gate',
    findings: [message('verifier-unusable'), ...findings],
    spends: true,
    halts: !givesUp,
  };
}

function requested(state: ChangeState, answer: Answer, requirements: Requirements, now: string): Outcome {
  const { requested_checks: earlier = [], request_rounds: rounds = 0 } = state.builder_handoff ?? {};
  if (rounds >= MOST_REQUESTS)
    return unusable(state, [message('verdict-requests-spent', { count: MOST_REQUESTS })], now);
  const known = [...planOf(state, requirements), ...earlier];
  const checks = [...earlier];
  for (const { id, run } of answer.request_checks) {
    const taken = [...known, ...checks];
    if (taken.some((check) => check.run === run)) continue;
    const usable = /^[\w.:-]{1,40}$/.test(id) && !taken.some((check) => check.id === id);
    checks.push({ id: usable ? id : `requested/${checks.length + 1}`, run, decision: 'open' });
  }
  const asked = withHandoff(withLoop(answered(state), { stop_reason: null }), {
    requested_checks: checks,
    request_rounds: rounds + 1,
  });
  return { kind: 'record', state: asked, event: 'checks-requested', spends: true };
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
