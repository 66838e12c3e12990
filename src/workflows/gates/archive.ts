import { digest } from '../../engine/digest.ts';
import { message } from '../../engine/finding.ts';
import { enter } from '../../engine/transitions.ts';
import { defineGate, type Gate } from '../facts.ts';
import { planOf } from './checks.ts';
import { type Returns, reviseImplementation } from './repair.ts';
import { hasPassed } from './verdict.ts';

/** Being in the last phase proves nothing: the receipts and the verdict must be there, and be about these files. */
export function evidenceComplete(otherwise: string): Gate {
  return defineGate({
    needs: ['requirements', 'tree'],
    judge(state, { requirements, tree }) {
      const checked = planOf(state, requirements).every((check) =>
        state.checks.some(({ status, inputs }) => status === 'passed' && inputs === tree.inputsOf(check)),
      );
      if (checked && hasPassed(state) && state.verification?.accepted) return undefined;
      return {
        kind: 'record',
        state: enter(state, otherwise),
        event: 'evidence-missing',
        findings: [message('evidence-missing')],
      };
    },
  });
}

export function archiveAllowed(returns: Returns): Gate {
  return defineGate({
    needs: ['config'],
    judge(state, { config }) {
      const subject = digest(state.verification);
      const approved = state.approvals.some(
        (each) => each.question === 'confirm-archive' && each.subject === subject && each.choice === 'confirm',
      );
      if (approved || config.native.archive_confirmation === 'automatic') return undefined;
      return {
        kind: 'ask',
        question: {
          id: 'confirm-archive',
          subject,
          details: [message('verdict-summary', { summary: state.verification?.summary ?? '' })],
          options: [{ id: 'confirm', apply: (asked) => asked }, reviseImplementation(returns)],
        },
      };
    },
  });
}

export const archives = defineGate({ needs: [], judge: () => ({ kind: 'perform', effect: { kind: 'archive' } }) });
