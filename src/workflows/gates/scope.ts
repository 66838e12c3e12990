import { digest } from '../../engine/digest.ts';
import { defineGate, type Gate } from '../facts.ts';
import { isApproved, waives } from './approved.ts';
import { type Returns, reviseImplementation } from './repair.ts';
import { hasPassed } from './verdict.ts';

const QUESTION = 'confirm-partial-scope';

/** A pass says nothing of what Comet could not see. The user may settle for that, for exactly these files. */
export function scopeComplete(returns: Returns): Gate {
  return defineGate({
    needs: ['scopeGaps'],
    when: (state) => !hasPassed(state),
    judge(state, { scopeGaps: details }) {
      if (!details.length) return undefined;
      const subject = digest([state.builder_handoff?.fingerprint, details]);
      if (isApproved(state, QUESTION, subject, 'accept-partial')) return waives(state, details, 'scope-partial');
      const options = [{ id: 'accept-partial', apply: (asked: typeof state) => asked }, reviseImplementation(returns)];
      return { kind: 'ask', question: { id: QUESTION, subject, details, options } };
    },
  });
}
