import { withDelegation } from '../../delegation/records.ts';
import { digest } from '../../engine/digest.ts';
import { abridge, type Finding, type Message, message } from '../../engine/finding.ts';
import { type ChangeState, NOT_STARTED, type Receipt, type Round } from '../../engine/state.ts';
import { enter, withHandoff } from '../../engine/transitions.ts';
import type { Check } from '../../store/config.ts';
import { caveatsOf } from '../check-notes.ts';
import { defineGate, type Facts, type Gate, type Outcome } from '../facts.ts';
import { redacted } from './handoff.ts';
import { lastRound, type Returns, refund, reviseImplementation } from './repair.ts';

// Failed checks that are not the change's fault: old, flaky or only slow.

const MOST_LOOKS = 3;
const MOST_NAMED = 100;

export const isOld = ({ baseline }: Receipt): boolean => baseline?.result.startsWith('old') ?? false;

/** What the agent is told of a failed check. Once the base is known, only what is new is shown. */
export function failureFinding(receipt: Receipt, check: Check | undefined, logOf: Facts['logOf']): Finding[] {
  const { id, run, status, exit_code, duration_ms, baseline, failing = [] } = receipt;
  const { path, excerpt } = logOf(id, baseline?.fresh.length ? baseline.fresh : undefined);
  const seconds = Math.round(duration_ms / 1000);
  const params = { id, run, code: exit_code ?? '-', seconds, log: path, excerpt, url: check?.service?.ready ?? '' };
  const old = baseline?.fresh.length ? failing.length - baseline.fresh.length : 0;
  const compared = baseline?.result === 'unknown' ? 'base-unknown' : old ? 'base-partly' : 'base-differs';
  return [
    message(`check-${status}` as Finding['id'], params),
    ...(status === 'failed' && NOT_STARTED.includes(exit_code ?? 0) ? [message('check-unstarted', { id })] : []),
    ...(baseline ? [message(compared, { id, count: old })] : []),
    ...addedLines(receipt),
  ];
}

const addedLines = ({ id, baseline }: Receipt): Message[] =>
  baseline?.added ? [message('base-lacks', { id, lines: baseline.added })] : [];

/** `next --choose rerun` or `compare`, after a failed check. On the same files, the failure is not charged again. */
export function looksAgain(verify: string): Gate {
  return defineGate({
    needs: ['tree', 'redact'],
    when: (_state, { choose }) => choose === 'rerun' || choose === 'compare',
    judge(state, { tree, redact }, { choose, handoff }) {
      const claims = handoff ?? state.builder_handoff;
      if (!claims) return undefined;
      const asked = { ...state, old_failures: state.old_failures ?? (choose === 'compare' ? [] : null) };
      const round = lastRound(state);
      const isSame = [round, state.builder_handoff].every((each) => each?.fingerprint === tree.fingerprint);
      if (round?.outcome !== 'check-fail' || !isSame) {
        const held_handoff = redacted(claims, redact);
        return { kind: 'record', state: { ...asked, held_handoff }, event: `${choose}-asked`, spends: true };
      }
      const looks = state.history.filter(({ refunded, fingerprint }) => refunded && fingerprint === tree.fingerprint);
      if (looks.length >= MOST_LOOKS && (choose === 'rerun' || state.old_failures))
        return { kind: 'stop', refused: 'gate', findings: [message('looks-spent')] };
      const looked = choose === 'compare' ? uncompared(asked) : unchecked(asked, round);
      const again = withHandoff(enter(withoutUnbegunRepair(refund(looked)), verify), redacted(claims, redact));
      return { kind: 'record', state: again, event: `${choose}-asked`, spends: true };
    },
  });
}

/** It was planned for the failure that is now in doubt, and would keep the change from being verified. */
function withoutUnbegunRepair(state: ChangeState): ChangeState {
  const tasks = state.delegation?.tasks.filter(({ repairs, base }) => base || !repairs);
  return tasks ? withDelegation(state, { tasks }) : state;
}

function unchecked(state: ChangeState, { unresolved }: Round): ChangeState {
  return { ...state, checks: state.checks.filter(({ id }) => !unresolved.some((each) => each.id === id)) };
}

/** To compare what has been compared is to doubt the base's result, which may be from before a database was started. */
function uncompared(state: ChangeState): ChangeState {
  const isDoubted = (receipt: Receipt): boolean => receipt.status === 'failed' && !!receipt.baseline && !isOld(receipt);
  if (!state.checks.some(isDoubted)) return state;
  const checks = state.checks.map((receipt) => {
    const { baseline, ...plain } = receipt;
    return isDoubted(receipt) ? plain : receipt;
  });
  return { ...state, checks, recompared: (state.recompared ?? 0) + 1 };
}

/** Failures that the base has too are the user's to accept. Named ones stay accepted; a whole one, for these files only. */
export function oldFailuresAccepted(state: ChangeState, old: Receipt[], returns: Returns): Outcome {
  const accepted = (id: string): string[] => state.old_failures?.find(({ check }) => check === id)?.tests ?? [];
  const named = ({ baseline, failing = [] }: Receipt): string[] => (baseline?.result === 'old' ? failing : []);
  const excuse = (asked: ChangeState): ChangeState => ({
    ...asked,
    checks: asked.checks.map((receipt) => (isOld(receipt) ? { ...receipt, status: 'already-failing' } : receipt)),
    old_failures: [
      ...(asked.old_failures ?? []).filter(({ check }) => !old.some(({ id }) => id === check)),
      ...old.map((receipt) => ({
        check: receipt.id,
        tests: [...new Set([...accepted(receipt.id), ...named(receipt)])],
      })),
    ],
  });
  const unseen = old.filter(
    (receipt) =>
      !named(receipt).length ||
      receipt.baseline?.missing ||
      named(receipt).some((name) => !accepted(receipt.id).includes(name)),
  );
  if (!unseen.length) return { kind: 'record', state: excuse(state), event: 'failures-known' };

  const details = unseen.flatMap((receipt): Message[] => {
    const { id, baseline } = receipt;
    const [before = '', now = ''] = baseline?.excerpts ?? [];
    const shown = named(receipt).length
      ? message('old-tests', { id, tests: abridge(named(receipt), MOST_NAMED) })
      : message('old-whole', { id, before: before || '-', now: now || '-' });
    const causes = baseline?.differently?.length ? [message('old-causes', { before, now })] : [];
    return [shown, ...addedLines(receipt), ...caveatsOf(receipt), ...causes];
  });
  return {
    kind: 'ask',
    question: {
      id: 'confirm-old-failures',
      subject: digest(unseen.map(({ id, inputs, failing }) => [id, inputs, failing])),
      details,
      options: [{ id: 'confirm', apply: excuse }, reviseImplementation(returns)],
    },
  };
}

/** A time limit says as much about the machine as about the code, so it costs no repair budget. */
export function longerLimitOffered(
  slow: { id: string; seconds: number }[],
  findings: Finding[],
  returns: Returns,
): Outcome {
  const longer = slow.map(({ id, seconds }) => ({ id, seconds: Math.min(Math.ceil(seconds * 3), 86_400) }));
  const extend = (asked: ChangeState): ChangeState => ({
    ...asked,
    checks: asked.checks.filter(({ status }) => status !== 'timed-out'),
    limits: [...asked.limits.filter(({ id }) => !longer.some((each) => each.id === id)), ...longer],
  });
  return {
    kind: 'ask',
    refused: 'gate',
    findings,
    question: {
      id: 'confirm-longer-limit',
      subject: digest(longer),
      details: longer.map((limit) => message('limit-offered', limit)),
      options: [{ id: 'confirm', apply: extend }, reviseImplementation(returns)],
    },
  };
}
