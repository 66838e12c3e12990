import { isFinished, ready } from '../../delegation/graph.ts';
import { tasksOf } from '../../delegation/records.ts';
import { digest } from '../../engine/digest.ts';
import { abridge, message } from '../../engine/finding.ts';
import type { ChangeState, Item } from '../../engine/state.ts';
import { enter, returnTo, withFields, withoutVerdict, withWorkspace } from '../../engine/transitions.ts';
import { defineGate, type Gate, type Requirements, refusing } from '../facts.ts';
import { isApproved } from '../gates/approved.ts';
import { userConfirms } from '../gates/confirmation.ts';
import { redacted } from '../gates/handoff.ts';
import { afterFailure, type Returns, withRound } from '../gates/repair.ts';
import { changedParts } from '../gates/requirements.ts';
import { unresolvedFindings } from '../gates/verdict.ts';
import { NODES, type Node } from './files.ts';

/** The parts of the requirements that the user confirms at each node. */
const CONFIRMED_AT = { open: ['CHANGE.md', 'REQUIREMENT.md'], design: ['DESIGN.md'], plan: [] as string[] };
type Planning = keyof typeof CONFIRMED_AT;

/** The node is the first whose gate does not hold, whatever the state says. */
export const earlierNodesHold = defineGate({
  needs: ['requirements', 'trail'],
  judge(state, { requirements, trail }) {
    const changed = changedParts(state, requirements);
    const earlier = NODES.slice(0, NODES.indexOf(state.phase as Node)).filter(
      (node): node is Planning => node in CONFIRMED_AT,
    );
    const node = earlier.find(
      (each) =>
        !state.confirmed?.hash ||
        trail.findings[each].length > 0 ||
        CONFIRMED_AT[each].some((part) => changed.includes(part)),
    );
    if (!node) return undefined;
    const parts = abridge(changed.filter((part) => CONFIRMED_AT[node].includes(part)));
    return {
      kind: 'record',
      // What was written where source was closed is still to be asked about.
      state: withWorkspace(returnTo(state, node), { phase_start: state.workspace.phase_start }),
      event: 'node-corrected',
      findings: parts && state.confirmed ? [message('requirements-changed', { parts })] : [],
    };
  },
});

/** A node begins with its documents to fill in. */
export function scaffolded(node: 'design' | 'plan' | 'review'): Gate {
  return defineGate({
    needs: ['trail'],
    // The writes reach the disk only when the command ends.
    judge(state, { trail }) {
      const writes = trail.scaffolds()[node];
      return writes.length ? { kind: 'record', state, writes, event: 'scaffolded', halts: true } : undefined;
    },
  });
}

export function written(node: Planning): Gate {
  return defineGate({ needs: ['trail'], judge: (_state, { trail }) => refusing(trail.findings[node]) });
}

export function userDecides(question: 'confirm-scope' | 'confirm-stack' | 'confirm-commands'): Gate {
  return userConfirms(question, question);
}

/** Tasks and TEST.md may change freely, but a command that the user has not seen is a question. */
export const commandsSeen = defineGate({
  needs: ['requirements'],
  judge: ({ confirmed }, { requirements }) =>
    confirmed?.hash === requirements.hash && !confirmed.acceptance
      ? undefined
      : { kind: 'defer', gates: [userConfirms('confirm-commands', 'confirm-commands', true)] },
});

/** The node for the tasks that are out or next in turn, or null when none is left. */
function nodeOfTasks(state: ChangeState, { delegated = [] }: Requirements): Node | null {
  const records = state.delegation?.tasks ?? [];
  const tasks = tasksOf(state, delegated);
  const begun = records.find((record) => record.base && !isFinished(record));
  const task = tasks.find(({ id }) => id === begun?.id) ?? ready(tasks, records, 1)[0];
  return task ? (task.isSerial === false ? 'subagent-execute' : 'execute') : null;
}

export const tasksRouted = defineGate({
  needs: ['requirements'],
  judge(state, { requirements }) {
    const node = nodeOfTasks(state, requirements);
    if (!node || node === state.phase) return undefined;
    const isAtWork = state.phase.endsWith('execute');
    return {
      kind: 'record',
      state: isAtWork ? enter(state, node) : returnTo(state, node),
      event: 'tasks-pending',
      spends: state.phase === 'review',
    };
  },
});

/** Work that is merged is not done again, and an agent that set its task back to pending expects that it will be. */
export const ticksKept = defineGate({
  needs: ['requirements', 'trail'],
  judge(state, { requirements: { delegated = [] }, trail }) {
    const finished = new Set(state.delegation?.tasks.flatMap((record) => (isFinished(record) ? record.id : [])));
    const unticked = delegated.flatMap(({ id, isClaimed }) => (finished.has(id) && !isClaimed ? id : []));
    if (!unticked.length) return undefined;
    const findings = [message('flow-task-merged', { tasks: abridge(unticked) })];
    return { kind: 'record', state, writes: trail.ticked(unticked), event: 'tasks-ticked', findings, halts: true };
  },
});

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
