import { digest } from '../../engine/digest.ts';
import { message } from '../../engine/finding.ts';
import type { ChangeState, Item } from '../../engine/state.ts';
import { enter, returnTo, withFields, withoutVerdict } from '../../engine/transitions.ts';
import { defineGate, type Gate, refusing } from '../facts.ts';
import { isApproved } from '../gates/approved.ts';
import { redacted } from '../gates/handoff.ts';
import { afterFailure, type Returns, withRound } from '../gates/repair.ts';
import { unresolvedFindings } from '../gates/verdict.ts';

// The gates on the documents that come after the work: summaries, the review and UAT.

export const summarised = defineGate({
  needs: ['closing'],
  judge: (_state, { closing }) => refusing(closing.summaries),
});

export const reviewed = defineGate({ needs: ['closing'], judge: (_state, { closing }) => refusing(closing.review) });

/** What the user must decide: whatever the review escalates, and anything critical that it has not had fixed. */
function undecided(state: ChangeState, remarks: { text: string; isCritical: boolean; disposition: string | null }[]) {
  const raised = remarks.filter(
    ({ isCritical, disposition }) => disposition === 'escalated' || (isCritical && disposition !== 'fixed'),
  );
  const subject = digest(raised.map(({ text }) => text));
  return raised.length && !isApproved(state, 'confirm-findings', subject, 'accept-findings')
    ? { raised, subject }
    : null;
}

export const findingsDecided = defineGate({
  needs: ['closing', 'redact'],
  judge(state, { closing, redact }, { handoff, choose }) {
    const open = undecided(state, closing.remarks);
    if (!open) return undefined;
    const isOrdered = isApproved(state, 'confirm-findings', open.subject, 'fix-findings');
    if (isOrdered && !state.question && choose !== 'accept-findings')
      return refusing([message('flow-fix-ordered', { name: state.name })]);
    return {
      kind: 'ask',
      proposal: handoff ? { ...state, held_handoff: redacted(handoff, redact) } : state,
      question: {
        id: 'confirm-findings',
        subject: open.subject,
        details: open.raised.map(({ text }) => message('flow-finding', { text: redact(text).slice(0, 600) })),
        options: [
          { id: 'fix-findings', apply: (asked) => ({ ...asked, held_handoff: null }), halts: true },
          { id: 'accept-findings', apply: (asked) => asked },
        ],
      },
    };
  },
});

/** The review's documents may still be edited, and must still hold. */
export const reviewHolds = defineGate({
  needs: ['closing'],
  judge: (state, { closing }) =>
    closing.summaries.length || closing.review.length || undecided(state, closing.remarks)
      ? { kind: 'record', state: returnTo(state, 'review'), event: 'node-corrected' }
      : undefined,
});

/** Whatever is scripted for a person, or has failed before one, is theirs to judge. Deleting it does not undo that. */
export const manualItemsNoted = defineGate({
  needs: ['requirements', 'closing', 'redact'],
  judge(state, { requirements, closing, redact }) {
    const items = new Map(state.acceptance.map((item) => [item.id, item]));
    const failed = closing.failures.map(
      ({ id, text }): Item => ({
        ...(items.get(id) ?? { id, source: 'UAT.md', text: redact(text), reason: null }),
        result: 'pending',
        role: 'manual',
      }),
    );
    const added = [
      ...requirements.acceptance.filter(({ id }) => !items.has(id)),
      ...failed.filter(({ id }) => items.get(id)?.role !== 'manual'),
    ];
    if (!added.length) return undefined;
    const cleared = withoutVerdict(state);
    const acceptance = [...new Map([...cleared.acceptance, ...added].map((item) => [item.id, item])).values()];
    return { kind: 'record', state: enter({ ...cleared, acceptance }, 'verify'), event: 'manual-items-noted' };
  },
});

/** A failure in UAT.md is a failed verification of these files. After the repair, the person is asked again. */
export function uatNotFailed(returns: Returns): Gate {
  return defineGate({
    needs: ['closing', 'config', 'redact'],
    judge(state, { closing, config, redact }, { now }) {
      const seen = String(state.fields.uat_failures ?? '').split(' ');
      const keyOf = (failure: object): string => digest(failure).slice(0, 12);
      const fresh = closing.failures.filter((failure) => !seen.includes(keyOf(failure)));
      if (!fresh.length) return undefined;
      const unresolved = fresh.map(({ id, text }) => ({ id, reason: redact(text) }));
      const noted = withFields(state, { uat_failures: [...seen, ...fresh.map(keyOf)].join(' ').trim() });
      const failed = withRound(noted, { outcome: 'fail', unresolved, summary: 'UAT.md', completed_at: now });
      return {
        kind: 'record',
        state: afterFailure(failed, returns, config),
        event: 'uat-failed',
        refused: 'gate',
        spends: true,
        findings: unresolvedFindings({ unresolved }),
      };
    },
  });
}
