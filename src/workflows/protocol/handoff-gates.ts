import { digest } from '../../engine/digest.ts';
import { abridge, message } from '../../engine/finding.ts';
import type { ChangeState, Claims } from '../../engine/state.ts';
import { returnTo, withLoop, withoutVerdict } from '../../engine/transitions.ts';
import { defineGate, type Facts, type Gate } from '../facts.ts';
import { awaitsHandoff, handsOff, movedSinceHandoff } from '../gates/handoff.ts';
import { progressOf, withProgress } from './progress.ts';
import { withFilesNoted } from './standing-gates.ts';

const isOpen = (state: ChangeState): boolean => !progressOf(state).submitted;

/** Evidence is about the files as they were handed off. When they move, `again` says where the work stands. */
export function handoffFresh(again = (state: ChangeState) => withProgress(state, { submitted: false })): Gate {
  return defineGate({
    needs: ['tree', 'artifactVersions'],
    judge(state, { tree, artifactVersions }, { handoff }) {
      const isTreeSame = state.builder_handoff?.fingerprint === tree.fingerprint;
      if (isTreeSame && progressOf(state).handed === digest(artifactVersions)) return undefined;
      const paths = abridge(movedSinceHandoff(state, tree));
      const finding = paths
        ? message('evidence-stale', { paths })
        : message(isTreeSame ? 'protocol-artifacts-stale' : 'evidence-stale-base');
      // Going straight on could loop for ever where a check rewrites an artifact.
      const stops = !handoff && { refused: 'gate' as const, halts: true };
      return { kind: 'record', state: again(state), event: 'evidence-stale', findings: [finding], ...stops };
    },
  });
}

const artifactsComplete = defineGate({
  needs: ['artifactFaults'],
  judge(state, { artifactFaults: [first] }) {
    if (!first) return undefined;
    const { node, findings } = first;
    return node === state.phase
      ? { kind: 'stop', refused: 'gate', findings }
      : {
          kind: 'record',
          state: returnTo(state, node),
          event: 'artifact-lost',
          refused: 'gate',
          spends: true,
          findings,
        };
  },
});

/** No snapshot covers the change's folder, so a check or a verdict that may have read an artifact there is earned again. */
function withoutEvidence(state: ChangeState, configured: string[]): ChangeState {
  const checks = state.checks.filter(({ id }) => configured.includes(id));
  return withLoop({ ...withoutVerdict(state), checks }, { retry_epoch: state.loop.retry_epoch + 1, dispatched: null });
}

function submits(isAutomatic: boolean): Gate {
  return defineGate({
    needs: ['tree', 'redact', 'artifactVersions', 'config'],
    judge(state, facts, input) {
      const { summary = '', acceptance_review = [], known_limits = [] } = state.builder_handoff ?? {};
      const handoff: Claims = (!isAutomatic && input.handoff) || { summary, acceptance_review, known_limits };
      const handed = digest(facts.artifactVersions);
      const configured = facts.config.checks.map(({ id }) => id);
      const current = handed === progressOf(state).handed ? state : withoutEvidence(state, configured);
      const noted = withProgress(withFilesNoted(current, facts), { submitted: true, handed, note: null });
      const outcome = handsOff(state.phase).judge(noted, facts as Facts, { ...input, handoff });
      return outcome?.kind === 'record' ? { ...outcome, spends: !isAutomatic } : outcome;
    },
  });
}

/** Holds once the phase's work is handed off and unchanged. Where there is no work, Comet hands off what it finds. */
export function handedOff(isAutomatic: boolean): Gate {
  const handing = [...(isAutomatic ? [] : [awaitsHandoff]), artifactsComplete, submits(isAutomatic)];
  const fresh = [handoffFresh()];
  return defineGate({ needs: [], judge: (state) => ({ kind: 'defer', gates: isOpen(state) ? handing : fresh }) });
}
