import { say } from '../../../content/index.ts';
import { withAppended } from '../../documents/line-ends.ts';
import { digest } from '../../engine/digest.ts';
import { abridge, type Finding, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { returnTo, withFields } from '../../engine/transitions.ts';
import { defineGate, type Gate, type Outcome, refusing } from '../facts.ts';
import { isApproved } from '../gates/approved.ts';
import { type Returns, reviseImplementation } from '../gates/repair.ts';
import { isPreset } from './settings.ts';

const PRESET_FILES = 4;
const MOST_TASKS_NAMED = 10;

/** Archive's merge, run dry, so that trouble shows while it is cheap to mend. */
export const specsMerge = defineGate({
  needs: ['merge'],
  judge: (_state, { merge: { findings } }) => refusing(findings),
});

/** Design begins with the handoff package, and a design document to fill in. */
export const designPrepared = defineGate({
  needs: ['design'],
  when: ({ fields }) => !fields.handoff_hash || !fields.design_doc,
  judge: (state, { design: { fresh } }) => ({
    kind: 'record',
    state: withFields(state, fresh.fields),
    writes: fresh.writes,
    event: 'handoff-written',
    halts: true,
  }),
});

export const handoffCurrent = defineGate({
  needs: ['design'],
  judge: ({ name }, { design }) =>
    design.isCurrent
      ? undefined
      : {
          kind: 'stop',
          refused: 'gate',
          findings: [message('handoff-drifted')],
          remedy: ['handoff', name, 'design', '--write'],
        },
});

/** Moves to the branch or worktree that was chosen, before any source is written. */
export const isolated = defineGate({
  needs: [],
  judge({ fields: { isolation: mode }, workspace }) {
    const isDue = (mode === 'branch' || mode === 'worktree') && mode !== workspace.isolation;
    if (!isDue) return undefined;
    const move = defineGate({
      needs: ['tree'],
      judge({ name }, { tree: { scope } }) {
        if (mode === 'branch' || !scope.length) return { kind: 'perform', effect: { kind: 'isolate', mode } };
        const findings = [message('worktree-too-late', { paths: abridge(scope.map(({ path }) => path)) })];
        return { kind: 'stop', refused: 'conflict', findings, remedy: ['state', 'set', name, 'isolation', 'branch'] };
      },
    });
    return { kind: 'defer', gates: [move] };
  },
});

export const planAccepted = defineGate({
  needs: ['tasks'],
  when: ({ fields }) => fields.build_pause === 'plan-ready',
  judge: (_state, { tasks }) =>
    tasks.hasPlan
      ? {
          kind: 'ask',
          question: {
            id: 'confirm-plan',
            subject: digest(tasks.planPath),
            details: [message('plan-written', { path: tasks.planPath })],
            options: [{ id: 'confirm', apply: (state) => withFields(state, { build_pause: null }) }],
          },
        }
      : undefined,
});

/** Workers are given the plan, so none starts without one. */
export const planWritten = defineGate({
  needs: ['tasks'],
  judge: (_state, { tasks: { hasPlan, planPath: path } }, { handoff }) =>
    hasPlan
      ? undefined
      : { kind: 'stop', ...(handoff && { refused: 'gate', findings: [{ id: 'plan-missing', path }] }) },
});

export const tasksDone = defineGate({
  needs: ['tasks'],
  judge(state, { tasks: { path, open, planPath, hasPlan, planFindings } }) {
    const findings = open
      .slice(0, MOST_TASKS_NAMED)
      .map(({ text, line }): Finding => ({ ...message('task-open', { text, count: open.length }), path, line }));
    if (!hasPlan && state.fields.build_mode !== 'direct') findings.push({ id: 'plan-missing', path: planPath });
    findings.push(...planFindings);
    if (findings.length) return { kind: 'stop', refused: 'gate', findings };
    return hasPlan && !state.fields.plan
      ? { kind: 'record', state: withFields(state, { plan: planPath }), event: 'plan-noted' }
      : undefined;
  },
});

/** A preset becomes a full change at design. Its documents and code stay as they are. */
export function escalate(state: ChangeState): ChangeState {
  const undecided = [
    'design_doc',
    'handoff_hash',
    'build_pause',
    'build_mode',
    'subagent_dispatch',
    'tdd_mode',
    'review_mode',
    'verify_mode',
    'direct_override',
  ];
  return withFields(returnTo(state, 'design'), {
    workflow: 'full',
    ...Object.fromEntries(undecided.map((key) => [key, null])),
  });
}

/** Comet measures a preset itself. The user is asked once about each thing that makes it look larger than one. */
export const fitsPreset = defineGate({
  needs: ['merge'],
  when: isPreset,
  judge(state, { merge: { created } }): Outcome | undefined {
    const count = state.builder_handoff?.scope.length ?? 0;
    const signs = [
      ...(created.length ? [message('preset-new-capability', { names: abridge(created) })] : []),
      ...(count > PRESET_FILES ? [message('preset-many-files', { count, limit: PRESET_FILES })] : []),
    ];
    const subject = digest([created, count > PRESET_FILES]);
    if (!signs.length || isApproved(state, 'confirm-escalation', subject, 'continue')) return undefined;
    const options = [
      { id: 'continue', apply: (asked: ChangeState) => asked },
      { id: 'escalate', apply: escalate, event: 'preset-escalate' },
    ];
    return { kind: 'ask', question: { id: 'confirm-escalation', subject, details: signs, options } };
  },
});

/** The specs and the design disagree. That is no failure of the code, and what to do about it is the user's choice. */
export function driftDecided(returns: Returns): Gate {
  const driftOf = ({ acceptance }: ChangeState) =>
    acceptance.find(({ role, result }) => role === 'advisory' && (result === 'failed' || result === 'blocked'));
  const subjectOf = (state: ChangeState): string => digest([state.verification?.completed_at, driftOf(state)]);
  return defineGate({
    needs: ['design'],
    when: (state) =>
      driftOf(state) !== undefined &&
      !isApproved(state, 'resolve-design-drift', subjectOf(state), 'record-divergence', 'accept-divergence'),
    judge(state, { design: { path, text } }) {
      const params = { reason: driftOf(state)?.reason?.replace(/\s+/g, ' ') ?? '' };
      const section = `\n${say(state.language, message('divergence-section', params))}\n`;
      const recorded = withAppended(text, section);
      return {
        kind: 'ask',
        question: {
          id: 'resolve-design-drift',
          subject: subjectOf(state),
          details: [message('design-drifted', params)],
          options: [
            { id: 'record-divergence', apply: (asked) => asked, writes: [{ path, text: recorded }] },
            reviseImplementation(returns),
            { id: 'accept-divergence', apply: (asked) => asked },
          ],
        },
      };
    },
  });
}
