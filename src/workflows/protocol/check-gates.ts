import type { Route } from '../../documents/protocol-route.ts';
import { message } from '../../engine/finding.ts';
import type { Receipt } from '../../engine/state.ts';
import { defineGate, type Gate } from '../facts.ts';
import { writtenChecks } from './requirements.ts';

/** A check that ended otherwise than it `fails_with` has judged nothing: it leaves no receipt, and costs no budget. */
export function checksConcluded({ nodes }: Route): Gate {
  const failsWith = new Map(nodes.flatMap(writtenChecks).map(({ id, fails_with }) => [id, fails_with]));
  const isOpen = ({ id, status, exit_code }: Receipt): boolean =>
    status === 'failed' && failsWith.get(id) !== undefined && exit_code !== failsWith.get(id);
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
