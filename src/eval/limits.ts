import { type Finding, message } from '../engine/finding.ts';
import type { RunRecord } from './records.ts';
import type { EvalRequest } from './request.ts';

/** After this many errors in a row, the next run would only repeat them. */
const ERRORS_IN_A_ROW = 3;

/** Why no further run may start, or null. `earlier` is what the experiment held before `made` were added to it. */
export function limitReached(
  { maxCost, maxTokens }: Pick<EvalRequest, 'maxCost' | 'maxTokens'>,
  earlier: RunRecord[],
  made: RunRecord[],
): Finding | null {
  const runs = [...earlier, ...made];
  const spenders = runs.flatMap((run) => (run.judge ? [run, run.judge] : [run]));
  const cost = spenders.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0);
  const tokens = spenders.flatMap((each) => Object.values<number>({ ...each.tokens })).reduce((a, b) => a + b, 0);
  if (maxCost !== undefined && cost >= maxCost)
    return message('eval-cost-cap', { spent: cost.toFixed(2), cap: maxCost });
  if (maxTokens !== undefined && tokens >= maxTokens)
    return message('eval-token-cap', { spent: tokens, cap: maxTokens });

  const isCounted = (run: RunRecord): boolean =>
    (maxCost !== undefined && run.costUsd !== null) || (maxTokens !== undefined && run.tokens !== null);
  // An agent that was cut off had no chance to report.
  const finished = runs.filter(({ outcome, attribution }) => outcome !== 'error' && attribution?.cause !== 'timeout');
  if ((maxCost ?? maxTokens) !== undefined && finished.length && !finished.some(isCounted))
    return message(finished.some((run) => run.tokens) ? 'eval-cost-unknown' : 'eval-usage-unknown');

  const errors = made.slice(-ERRORS_IN_A_ROW).filter(({ outcome }) => outcome === 'error');
  return errors.length === ERRORS_IN_A_ROW ? message('eval-errors-in-a-row', { count: ERRORS_IN_A_ROW }) : null;
}
