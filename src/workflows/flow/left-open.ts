import { digest } from '../../engine/digest.ts';
import { message } from '../../engine/finding.ts';
import { withHandoff } from '../../engine/transitions.ts';
import { defineGate } from '../facts.ts';

/** Keeps the review's unfixed findings in the handoff, from which the Verifier, the user and the report have them. */
export const openFindingsNoted = defineGate({
  needs: ['closing', 'redact'],
  judge(state, { closing, redact }) {
    const { waived } = state.builder_handoff ?? {};
    if (!waived) return undefined;
    const noted = waived.filter(({ id }) => id === 'flow-left-open');
    const open = closing.remarks
      .filter(({ disposition }) => disposition !== 'fixed')
      .map(({ text }) => message('flow-left-open', { text: redact(text).slice(0, 600) }));
    if (digest(open) === digest(noted)) return undefined;
    const others = waived.filter((each) => !noted.includes(each));
    return { kind: 'record', state: withHandoff(state, { waived: [...others, ...open] }), event: 'findings-noted' };
  },
});
