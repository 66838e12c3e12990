import { type Finding, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { returnTo, withFields, withoutConfirmation, withoutQuestion } from '../../engine/transitions.ts';
import type { FileText } from '../../engine/workflow.ts';
import { defineGate, type Gate, type Requirements, type Target } from '../facts.ts';
import { baseHash, isRecorded, rebasedKeys, withSpecBases } from './bases.ts';

/** Back in Shape, with the requirements to be confirmed again. A change that is there already keeps the phase's start. */
export function reshaping(state: ChangeState): ChangeState {
  return withoutConfirmation(state.phase === 'shape' ? withoutQuestion(state) : returnTo(state, 'shape'));
}

/** Takes today's canonical specs as the base, with the other changes' edits in the targets. Null when none has moved. */
export function rebased(
  from: ChangeState,
  targets: Target[],
  summary: string | null = null,
): { state: ChangeState; writes: FileText[]; findings: Finding[] } | null {
  const moved = targets.flatMap(({ capability, rebase }) => (rebase ? { capability, ...rebase } : []));
  if (!moved.length) return null;
  const taken = moved.map(({ capability, theirKeys }) => [
    `rebased#${capability}`,
    [...new Set([...rebasedKeys(from, capability), ...theirKeys])].join('\n'),
  ]);
  const state = withFields(withSpecBases(reshaping(from), moved), {
    rebases: Number(from.fields.rebases ?? 0) + 1,
    rebase_summary: summary,
    ...Object.fromEntries(taken),
  });
  const writes = moved.flatMap((each) => each.writes);
  return {
    state,
    writes,
    findings: writes.map(({ path }) => ({ ...message('spec-took-in'), path })),
  };
}

/** Splitting specs loads the Markdown parser, which a spec that is recorded and has not moved can do without. */
function unlessSettled(gate: Gate): Gate {
  const isSettled = ({ spec_bases }: ChangeState, { anchors }: Requirements): boolean =>
    anchors.every(({ key, hash }) => baseHash(spec_bases, key) === hash && (!hash || isRecorded(spec_bases, key)));
  return defineGate({
    needs: ['requirements'],
    judge: (state, { requirements }) => (isSettled(state, requirements) ? undefined : { kind: 'defer', gates: [gate] }),
  });
}

/** Holds while every canonical spec is as the change found it, or has moved in a way that archiving can merge. */
export const specsMergeable = unlessSettled(
  defineGate({
    needs: ['targets'],
    judge(state, { targets }, { choose }) {
      const rebase = choose === 'rebase' && rebased(state, targets);
      // The later gates would read the target specs before they are written.
      if (rebase)
        return { kind: 'record', ...rebase, event: 'spec-rebased', spends: true, halts: rebase.writes.length > 0 };
      const found = targets.filter(({ capability, base }) => base && !isRecorded(state.spec_bases, capability));
      if (found.length) return { kind: 'record', state: withSpecBases(state, found), event: 'spec-anchored' };
      const findings = targets.flatMap(({ conflicts }) => conflicts);
      if (!findings.length) return undefined;
      return { kind: 'stop', refused: 'conflict', findings, remedy: ['spec', 'rebase', state.name] };
    },
  }),
);

/** It stands after the last question, since a record before that would have it asked again. */
export const mergesNoted = unlessSettled(
  defineGate({
    needs: ['targets'],
    judge(state, { targets }) {
      const findings = targets.flatMap(({ revision }) => revision.note ?? []);
      if (!findings.length || state.fields.merges_noted === state.state_version) return undefined;
      return {
        kind: 'record',
        state: withFields(state, { merges_noted: state.state_version }),
        event: 'specs-merged',
        findings,
      };
    },
  }),
);

/** The files reach the disk only with the next state version, so that version marks them as under way. */
export const deltasWritten = defineGate({
  needs: ['requirements'],
  when: (state, { choose }) => choose === undefined && state.fields.deltas_written !== state.state_version,
  judge: (state, { requirements: { derived: writes } }) =>
    writes?.length
      ? {
          kind: 'record',
          state: withFields(state, { deltas_written: state.state_version }),
          event: 'deltas-written',
          writes,
        }
      : undefined,
});
