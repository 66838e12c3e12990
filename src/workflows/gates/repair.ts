import { digest } from '../../engine/digest.ts';
import { type Message, message } from '../../engine/finding.ts';
import type { ChangeState, Round } from '../../engine/state.ts';
import { returnTo, withLoop, withoutConfirmation, withoutVerdict } from '../../engine/transitions.ts';
import type { Option } from '../../engine/workflow.ts';
import type { Config } from '../../store/config.ts';
import { defineGate, type Gate } from '../facts.ts';

const STALLED_AFTER = 3;

/** Where a change goes back to when its code or its requirements must change, and how often it may before the user is asked. */
export interface Returns {
  build: string;
  shape: string;
  budget(config: Config): number;
}

export function withRound(
  state: ChangeState,
  round: Pick<Round, 'outcome' | 'unresolved' | 'summary' | 'completed_at'>,
): ChangeState {
  const { goal_cycle, iteration, retry_epoch } = state.loop;
  const seen = { fingerprint: state.builder_handoff?.fingerprint ?? '', requirements: state.confirmed?.hash ?? '' };
  return { ...state, history: [...state.history, { goal_cycle, iteration, retry_epoch, ...seen, ...round }] };
}

export const isCharged = ({ outcome, refunded }: Round): boolean => outcome.endsWith('fail') && !refunded;

/** The last round that says something about the code, as the requirements now stand. */
export function lastRound({ history, loop }: ChangeState): Round | undefined {
  const round = history.findLast(({ outcome, refunded }) => outcome !== 'execution-error' && !refunded);
  return round?.goal_cycle === loop.goal_cycle ? round : undefined;
}

/** The ways to show that a failed check is not the change's fault. */
export function doubtsOf(state: ChangeState): Message[] {
  if (lastRound(state)?.outcome !== 'check-fail') return [];
  const { name, old_failures } = state;
  return [...(old_failures ? [] : [message('guide-compare', { name })]), message('guide-rerun', { name })];
}

/** Takes the last round's failure off the repair budget. */
export function refund(state: ChangeState): ChangeState {
  const round = lastRound(state);
  const history = state.history.map((each): Round => (each === round ? { ...each, refunded: true } : each));
  return withLoop({ ...state, history }, { ...round?.budget, stop_reason: null });
}

/** Charges the last round to the repair budget and goes back to work, or stops for the user. */
export function afterFailure(state: ChangeState, { build, budget }: Returns, config: Config): ChangeState {
  const maxFailures = budget(config);
  const spent = maxFailures > 1 ? 'budget' : 'failed';
  const [previous, round] = [undefined, ...state.history.filter(isCharged)].slice(-2);
  const { failed_iteration_count, no_progress_count, previous_unresolved_ids } = state.loop;
  const history = state.history.map((each) =>
    each === round && each.outcome === 'check-fail'
      ? { ...each, budget: { failed_iteration_count, no_progress_count, previous_unresolved_ids } }
      : each,
  );
  const ids = round?.unresolved.map(({ id }) => id) ?? [];
  const before = new Set(state.loop.previous_unresolved_ids);
  const progressed =
    !before.size ||
    (ids.length < before.size && ids.every((id) => before.has(id))) ||
    (previous?.outcome === 'check-fail' && round?.outcome === 'fail');
  const failures = state.loop.failed_iteration_count + 1;
  const stalls = progressed ? 0 : state.loop.no_progress_count + 1;
  return withLoop(returnTo({ ...state, history }, build), {
    failed_iteration_count: failures,
    no_progress_count: stalls,
    previous_unresolved_ids: ids,
    stop_reason: failures >= maxFailures ? spent : stalls >= STALLED_AFTER ? 'stalled' : null,
  });
}

/** The user orders the same files judged again. Nothing else reopens a verdict. */
export const retry: Option = {
  id: 'retry',
  apply: (state) =>
    withLoop(withoutVerdict(state), {
      retry_epoch: state.loop.retry_epoch + 1,
      execution_failure_count: 0,
      stop_reason: null,
    }),
};

export function reviseImplementation({ build }: Returns): Option {
  return { id: 'revise-implementation', apply: (state) => returnTo(state, build) };
}

export function reviseRequirements({ shape }: Returns): Option {
  return {
    id: 'revise-requirements',
    halts: true,
    apply: (state) => withoutConfirmation(returnTo(state, shape)),
  };
}

export function withinBudget(returns: Returns): Gate {
  const resume = (state: ChangeState): ChangeState =>
    withLoop(state, {
      failed_iteration_count: 0,
      no_progress_count: 0,
      previous_unresolved_ids: [],
      stop_reason: null,
    });
  return defineGate({
    needs: [],
    judge(state) {
      const { loop, history } = state;
      if (loop.stop_reason === null || loop.stop_reason === 'no-verifier') return undefined;
      const params = { count: loop.failed_iteration_count, ids: loop.previous_unresolved_ids.join(', ') };
      return {
        kind: 'ask',
        question: {
          id: 'resolve-loop-stop',
          subject: digest([loop.stop_reason, history.length]),
          details: [message(`stopped-${loop.stop_reason}`, params), ...doubtsOf(state)],
          options: [{ id: 'revise-implementation', apply: resume }, reviseRequirements(returns)],
        },
      };
    },
  });
}
