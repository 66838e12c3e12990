import { isFinished, ready } from '../../delegation/graph.ts';
import { tasksOf } from '../../delegation/records.ts';
import { abridge, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { enter, returnTo, withWorkspace } from '../../engine/transitions.ts';
import { defineGate, type Gate, type Requirements, refusing } from '../facts.ts';
import { userConfirms } from '../gates/confirmation.ts';
import { withStartNoted } from '../gates/phase-start.ts';
import { changedParts } from '../gates/requirements.ts';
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

/** A plan that was left until the stack was agreed is the next step, and no fault. */
export const planAwaited = defineGate({
  needs: ['trail', 'tree'],
  judge(state, { trail, tree }) {
    if (!trail.isPlanBlank()) return undefined;
    return { kind: 'record', state: withStartNoted(enter(state, 'plan'), tree), event: 'design-complete', halts: true };
  },
});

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
