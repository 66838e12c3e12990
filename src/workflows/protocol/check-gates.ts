// Checks that say which exit code they fail with.
import type { Route } from '../../documents/protocol-route.ts';
import { message } from '../../engine/finding.ts';
import type { Receipt } from '../../engine/state.ts';
import { defineGate, type Gate } from '../facts.ts';
import { writtenChecks } from './requirements.ts';

export function failingCodes({ nodes }: Route): Map<string, number> {
  return new Map(
    nodes.flatMap(writtenChecks).flatMap(({ id, fails_with }) => (fails_with ? [[id, fails_with] as const] : [])),
  );
}

export function failuresConcluded(route: Route): Gate[] {
  const codes = failingCodes(route);
  const hasFailed = ({ id, status }: Receipt): boolean => status === 'failed' && codes.has(id);
  return [
    inconclusive((receipt) => hasFailed(receipt) && receipt.exit_code !== codes.get(receipt.id)),
    neverOld((receipt) => hasFailed(receipt) && !receipt.baseline),
  ];
}

/** A check that ended in another way has judged nothing: it leaves no receipt, and costs no budget. */
function inconclusive(isOpen: (receipt: Receipt) => boolean): Gate {
  return defineGate({
    needs: ['logOf'],
    when: ({ checks }) => checks.some(isOpen),
    judge: (state, { logOf }) => ({
      kind: 'record',
      state: { ...state, checks: state.checks.filter((receipt) => !isOpen(receipt)) },
      event: 'checks-hindered',
      refused: 'gate',
      halts: true,
      findings: state.checks
        .filter(isOpen)
        .map(({ id, exit_code }) => message('protocol-inconclusive', { id, code: exit_code ?? '-', ...logOf(id) })),
    }),
  });
}

/** A run on the base takes any exit code for a failure, so it would excuse a check that merely cannot run there. */
function neverOld(isUncompared: (receipt: Receipt) => boolean): Gate {
  const closed = (receipt: Receipt): Receipt =>
    isUncompared(receipt) ? { ...receipt, baseline: { result: 'unknown', fresh: [] } } : receipt;
  return defineGate({
    needs: [],
    when: ({ old_failures, checks }) => Boolean(old_failures) && checks.some(isUncompared),
    judge: (state) => ({
      kind: 'record',
      state: { ...state, checks: state.checks.map(closed) },
      event: 'compare-skipped',
    }),
  });
}
