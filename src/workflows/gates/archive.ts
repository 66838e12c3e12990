import { digest } from '../../engine/digest.ts';
import { abridge, message } from '../../engine/finding.ts';
import { holds } from '../../engine/state.ts';
import { enter } from '../../engine/transitions.ts';
import type { Config } from '../../store/config.ts';
import { defineGate, type Gate } from '../facts.ts';
import { isApproved } from './approved.ts';
import { planOf } from './checks.ts';
import { evidenceLines } from './evidence-lines.ts';
import { rejectsPass } from './judgement.ts';
import type { Returns } from './repair.ts';
import { hasPassed } from './verdict.ts';

/** Being in the last phase proves nothing: the receipts and the verdict must be there, and be about these files. */
export function evidenceComplete(otherwise: string): Gate {
  return defineGate({
    needs: ['requirements', 'tree'],
    judge(state, { requirements, tree }) {
      const checked = planOf(state, requirements).every((check) =>
        state.checks.some((receipt) => holds(receipt) && receipt.inputs === tree.inputsOf(check)),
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

export function archiveAllowed(returns: Returns, isAsked: (config: Config) => boolean): Gate {
  return defineGate({
    needs: ['config', 'requirements', 'redact', 'tree'],
    judge(state, { config, requirements, redact, tree }, input) {
      const subject = digest(state.verification);
      if (!isAsked(config) || isApproved(state, 'confirm-archive', subject, 'confirm')) return undefined;
      const { summary, assurance = '' } = state.verification ?? {};
      const result =
        assurance === 'checks-only' ? message('not-judged') : message('verdict-summary', { summary: summary ?? '' });
      // Requirements that were taken as agreed have never been before the user.
      const { optional, details } = requirements.confirmation;
      const unseen =
        optional && requirements.specs.length
          ? [...details, ...state.acceptance.map(({ id, text }) => message('item', { id, text }))]
          : [];
      const paths = abridge(state.builder_handoff?.scope.map(({ path }) => path) ?? []);
      const documents = abridge(tree.documents.map(({ path }) => path));
      const files = [
        message('files-in-scope', { paths: paths || '-' }),
        ...(documents ? [message('documents-edited', { paths: documents })] : []),
      ];
      return {
        kind: 'ask',
        question: {
          id: 'confirm-archive',
          subject,
          details: [...unseen, result, ...files, ...evidenceLines(state)],
          options: [{ id: 'confirm', apply: (asked) => asked }, rejectsPass(returns, input, redact)],
        },
      };
    },
  });
}

export const archives = defineGate({ needs: [], judge: () => ({ kind: 'perform', effect: { kind: 'archive' } }) });
