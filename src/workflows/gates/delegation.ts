import { say } from '../../../content/index.ts';
import { isFinished } from '../../delegation/graph.ts';
import { folderOfTask } from '../../delegation/places.ts';
import { isCoordinating, newRecord, tasksOf, withDelegation, withTask } from '../../delegation/records.ts';
import { digest } from '../../engine/digest.ts';
import { abridge, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { withWorkspace } from '../../engine/transitions.ts';
import { changedBetween, versionsOf } from '../../evidence/implementation.ts';
import { defineGate, type Facts, type Gate, type Requirements } from '../facts.ts';
import { verifiedVersions } from './handoff.ts';
import { lastRound, type Returns, reviseRequirements } from './repair.ts';
import { settingsApproved } from './requirements.ts';

function unfinished(state: ChangeState, { delegated }: Requirements): string[] {
  const records = new Map(state.delegation?.tasks.map((record) => [record.id, record]));
  return tasksOf(state, delegated).flatMap(({ id }) => (isFinished(records.get(id)) ? [] : id));
}

/** Has workers do a change's tasks. It holds once all their work is among the change's files. `delegationBegun` comes before it. */
export function delegates(returns: Returns, ...first: Gate[]): Gate {
  const gates = [
    directWanted,
    directChosen,
    noTakeover,
    ...first,
    settingsApproved,
    directConfigured,
    repairPlanned,
    withinTaskBudget(returns),
    tasksTended,
  ];
  return defineGate({
    needs: [],
    when: isCoordinating,
    judge: () => ({ kind: 'defer', gates }),
  });
}

/** Closes the checkout to source edits, if the plan has tasks that are left for workers. */
function withDelegationBegun(
  state: ChangeState,
  { requirements, tree }: Pick<Facts, 'requirements' | 'tree'>,
): ChangeState {
  if (isCoordinating(state) || !unfinished(state, requirements).length) return state;
  const earlier = state.delegation ?? {
    start: null,
    head: null,
    stage: 'working' as const,
    direct: false,
    notes: [],
    tasks: [],
  };
  const known = new Set(earlier.tasks.map(({ id }) => id));
  const done = (requirements.delegated ?? []).flatMap(({ id, done }) =>
    done && !known.has(id) ? { ...newRecord(id), status: 'done-before' as const } : [],
  );
  const tasks = [...earlier.tasks, ...done];
  return { ...state, delegation: { ...earlier, tasks, released: false, expected: versionsOf(tree.scope) } };
}

const begins = defineGate({
  needs: ['requirements', 'tree'],
  judge: (state, facts) => ({ kind: 'record', state: withDelegationBegun(state, facts), event: 'delegation-begun' }),
});

/** It goes before any gate that may end a command, since source written until then would be taken as given. */
export const delegationBegun = defineGate({
  needs: ['requirements'],
  opensPhase: true,
  when: (state) => !isCoordinating(state),
  judge: (state, { requirements }) =>
    unfinished(state, requirements).length ? { kind: 'defer', gates: [begins] } : undefined,
});

const directWanted = defineGate({
  needs: [],
  when: (_state, { choose }) => choose === 'direct',
  judge: (state) => ({
    kind: 'record',
    state: withDelegation(state, { direct: state.delegation?.direct || null }),
    event: 'direct-asked',
    spends: true,
  }),
});

/** The coordinator doing the tasks itself gives up their fresh eyes, so that is the user's decision. */
const directChosen = defineGate({
  needs: [],
  when: ({ delegation }) => delegation?.direct === null,
  judge: ({ created_at }) => ({
    kind: 'ask',
    question: {
      id: 'confirm-direct',
      subject: digest(created_at),
      details: [],
      options: [
        { id: 'confirm', apply: (state) => withDelegation(state, { direct: true }) },
        { id: 'subagents', apply: (state) => withDelegation(state, { direct: false }) },
      ],
    },
  }),
});

/** The user has made that decision once, for every change. */
const directConfigured = defineGate({
  needs: ['config'],
  when: ({ delegation }) => !delegation?.direct,
  judge: (state, { config }) =>
    config.delegation.direct
      ? { kind: 'record', state: withDelegation(state, { direct: true }), event: 'direct-by-config' }
      : undefined,
});

/** Source that changed here came through no task. It may be the user's own edit, so they say what it is. */
const noTakeover = defineGate({
  needs: ['tree'],
  when: ({ delegation }) => delegation?.stage !== 'landing',
  judge(state, { tree }) {
    const now = versionsOf(tree.scope);
    // What the checks wrote after a handoff is accounted for there.
    const handedOff = verifiedVersions(state);
    const { expected = {}, notes = [] } = state.delegation ?? {};
    const edited = changedBetween(expected, now).filter(
      (path) => now[path] === undefined || now[path] !== handedOff[path],
    );
    if (!edited.length) return undefined;
    const paths = abridge(edited, 40);
    const theirs = Object.fromEntries(edited.flatMap((path) => (path in expected ? [] : [[path, now[path] ?? null]])));
    const taken = (asked: ChangeState): ChangeState =>
      withDelegation(asked, { expected: now, notes: [...notes, message('note-takeover', { paths })] });
    const leftOut = (asked: ChangeState): ChangeState =>
      withWorkspace(asked, { left_out: { ...asked.workspace.left_out, ...theirs } });
    return {
      kind: 'ask',
      refused: 'gate',
      findings: [message('takeover', { paths })],
      question: {
        id: 'confirm-takeover',
        subject: digest(edited.map((path) => [path, now[path]])),
        details: [],
        options: [
          { id: 'confirm', apply: taken },
          ...(Object.keys(theirs).length ? [{ id: 'confirm-without-edits', apply: leftOut }] : []),
        ],
      },
    };
  },
});

/** What fails on the integrated files becomes one more task. The command ends there, as the failure may be old or flaky. */
const repairPlanned = defineGate({
  needs: [],
  judge(state) {
    const records = state.delegation?.tasks ?? [];
    const round = lastRound(state);
    const begun = records.find((record) => record.repairs && !isFinished(record));
    if (!round?.outcome.endsWith('fail')) {
      // Nothing is left to repair, as after new requirements, so its worker could never return it.
      if (!begun || begun.commit) return undefined;
      return {
        kind: 'record',
        state: withDelegation(state, { tasks: records.filter((record) => record !== begun) }),
        event: 'repair-dropped',
        findings: begun.base
          ? [message('task-dropped', { task: begun.id, folder: folderOfTask(state.name, begun.id) })]
          : [],
      };
    }
    const number = state.history.indexOf(round) + 1;
    if (records.some(({ repairs }) => repairs?.round === number)) return undefined;
    const failures = round.unresolved.map((each) =>
      say(
        state.language,
        message(round.outcome === 'fail' ? 'item-failed' : 'check-to-repair', { ...each, run: each.reason }),
      ),
    );
    const text = say(state.language, message('task-repair', { failures: failures.join('\n') }));
    const items = round.outcome === 'fail' ? round.unresolved.map((each) => each.id) : [];
    const repairs = { text, items, round: number };
    const id = begun?.id ?? `repair-${number}`;
    return { kind: 'record', state: withTask(state, id, { repairs }), event: 'repair-planned', halts: true };
  },
});

function withinTaskBudget(returns: Returns): Gate {
  return defineGate({
    needs: ['config', 'requirements'],
    judge(state, { config, requirements }) {
      const open = new Set(unfinished(state, requirements));
      const spent = (state.delegation?.tasks ?? []).filter(
        ({ id, failures }) => failures >= config.native.max_verify_failures && open.has(id),
      );
      if (!spent.length) return undefined;
      const again = (asked: ChangeState): ChangeState =>
        spent.reduce((next, { id }) => withTask(next, id, { failures: 0 }), asked);
      const revise = reviseRequirements(returns);
      return {
        kind: 'ask',
        question: {
          id: 'resolve-loop-stop',
          subject: digest(spent),
          details: spent.map(({ id, failures, note }) => message('task-stalled', { task: id, count: failures, note })),
          options: [
            { id: 'revise-implementation', apply: again },
            { ...revise, apply: (asked) => revise.apply(again(asked)) },
          ],
        },
      };
    },
  });
}

const tasksTended = defineGate({
  needs: ['requirements', 'tended'],
  judge(state, { requirements, tended }, { handoff, choose, verdict }) {
    const { delegation, language } = state;
    const open = unfinished(state, requirements);
    if (open.length || delegation?.head) {
      if (!tended)
        return { kind: 'perform', effect: { kind: 'delegate', verdict, isUnreviewed: choose === 'no-verifier' } };
      if (tended.findings.length) return { kind: 'stop', ...tended };
      return {
        kind: 'stop',
        ...(handoff && { refused: 'gate', findings: [message('tasks-open', { tasks: abridge(open) })] }),
      };
    }
    if (!requirements.delegated)
      return {
        kind: 'record',
        state: withDelegation(state, { released: true, stage: 'working' }),
        event: 'delegation-ended',
      };
    if (delegation?.stage !== 'landed') return undefined;
    const integrated = delegation.tasks.flatMap(({ id, status }) => (status === 'integrated' ? id : []));
    const held_handoff = {
      summary: say(language, message('tasks-integrated', { tasks: abridge(integrated, 40) })),
      acceptance_review: [],
      known_limits: [],
    };
    return {
      kind: 'record',
      state: { ...withDelegation(state, { stage: 'working' }), held_handoff },
      event: 'tasks-complete',
    };
  },
});
