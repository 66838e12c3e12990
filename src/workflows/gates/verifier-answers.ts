import { type Finding, message } from '../../engine/finding.ts';
import type { Assurance, ChangeState, Item } from '../../engine/state.ts';
import { withHandoff, withLoop } from '../../engine/transitions.ts';
import type { Answer } from '../../evidence/answer.ts';
import type { Outcome, Requirements } from '../facts.ts';
import { planOf } from './checks.ts';
import { withRound } from './repair.ts';

// What a Verifier's answer, or the lack of one, makes of the state.

export const MOST_REQUESTS = 2;

const MOST_EXECUTION_FAILURES = 3;

export function withoutVerifier(state: ChangeState): ChangeState {
  return withLoop(state, { stop_reason: 'no-verifier', dispatched: null });
}

const answered = (state: ChangeState): ChangeState =>
  withLoop(state, { attempt: state.loop.attempt + 1, dispatched: null });

export function withVerdict(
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
export function unusable(state: ChangeState, findings: Finding[], now: string): Outcome {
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

export function requested(state: ChangeState, answer: Answer, requirements: Requirements, now: string): Outcome {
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
