import { START } from '../../documents/protocol.ts';
import type { RouteNode } from '../../documents/protocol-route.ts';
import { digest } from '../../engine/digest.ts';
import { abridge, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { returnTo, withWorkspace } from '../../engine/transitions.ts';
import type { Option } from '../../engine/workflow.ts';
import { changedBetween, versionsOf } from '../../evidence/implementation.ts';
import { matcher } from '../../store/globs.ts';
import { defineGate, type Facts, type Gate } from '../facts.ts';
import { SPECS } from '../flow/files.ts';
import { redacted } from '../gates/handoff.ts';
import { withStart } from '../gates/phase-start.ts';
import { strayPaths } from '../write-paths.ts';
import { documentGlobs, sourcePaths } from './paths.ts';
import type { Pin } from './pin.ts';
import { progressOf, trailOf, withProgress } from './progress.ts';

// What must hold in every phase of a protocol before its own gates are asked.

export function pinIntact({ hash }: Pin): Gate {
  return defineGate({
    needs: ['requirements'],
    judge(state, { requirements: { derived: writes = [] } }) {
      if (state.fields.protocol_hash !== hash)
        return { kind: 'stop', refused: 'conflict', findings: [message('protocol-other')] };
      const [copy] = writes;
      if (!copy) return undefined;
      const findings = [{ ...message('protocol-copy-restored'), path: copy.path }];
      return { kind: 'record', state, event: 'protocol-restored', writes, halts: true, refused: 'gate', findings };
    },
  });
}

/** From here on, the audit measures from the files as they are now. */
export function withFilesNoted(
  state: ChangeState,
  { tree, artifactVersions }: Pick<Facts, 'tree' | 'artifactVersions'>,
): ChangeState {
  const noted = withStart(state, tree, state.workspace.guarded ?? tree.guarded);
  return withProgress(noted, { audited: JSON.stringify(artifactVersions) });
}

/** Coming back to a node undoes the passing of it and of all after it. A phase that Comet did not lead to is left again. */
export const phaseBegun = defineGate({
  needs: ['tree', 'artifactVersions'],
  when: (state) => state.workspace.phase_start === null || progressOf(state).at !== state.phase || !state.confirmed,
  judge(state, facts) {
    if (!state.confirmed || state.workspace.phase_start !== null) {
      const phase = (state.confirmed && progressOf(state).at) || START;
      return { kind: 'record', state: returnTo(state, phase), event: 'phase-unearned' };
    }
    const trail = trailOf(state);
    const kept = trail.includes(state.phase) ? trail.slice(0, trail.indexOf(state.phase)) : trail;
    const begun = withProgress(state, { at: state.phase, trail: kept.join(' '), submitted: false });
    return { kind: 'record', state: withFilesNoted(begun, facts), event: 'phase-started' };
  },
});

/** Whatever changed outside the node's write paths goes to the user, whether or not a hook saw it. */
export function writesAudited(node?: RouteNode): Gate {
  return defineGate({
    needs: ['tree', 'artifactVersions', 'redact'],
    judge(state, facts, { handoff }) {
      const { tree, artifactVersions } = facts;
      const folder = `${SPECS}/${state.name}`;
      const isOpen = matcher(documentGlobs(node, folder));
      const documents = changedBetween(JSON.parse(progressOf(state).audited ?? '{}'), artifactVersions)
        .map((path) => `${folder}/${path}`)
        .filter((path) => !isOpen(path));
      const source = strayPaths(sourcePaths(node), state, tree);
      if (!source.length && !documents.length) return undefined;

      const keep = (asked: ChangeState): ChangeState => withFilesNoted(asked, facts);
      const strays = new Set(source);
      const theirs = tree.edited.filter(({ path }) => strays.has(path));
      const left_out = { ...state.workspace.left_out, ...versionsOf(theirs) };
      const options: Option[] = [
        { id: 'confirm', apply: keep },
        ...(theirs.length
          ? [{ id: 'confirm-without-edits', apply: (asked: ChangeState) => withWorkspace(keep(asked), { left_out }) }]
          : []),
      ];
      const paths = abridge([...source, ...documents], 40);
      return {
        kind: 'ask',
        proposal: handoff ? { ...state, held_handoff: redacted(handoff, facts.redact) } : state,
        question: {
          id: 'confirm-stray-writes',
          subject: digest([state.phase, source, versionsOf(theirs), documents, documents.length && artifactVersions]),
          details: [message('protocol-strays', { phase: state.phase, paths })],
          options,
        },
      };
    },
  });
}
