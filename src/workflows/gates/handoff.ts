import { literalPattern } from '../../documents/literal-pattern.ts';
import { abridge, message } from '../../engine/finding.ts';
import { type ChangeState, type Claims, type Handoff, holds, type Versions } from '../../engine/state.ts';
import { returnTo, withLoop, withoutVerdict } from '../../engine/transitions.ts';
import { changedBetween, versionsOf } from '../../evidence/implementation.ts';
import { idOf, modeOf } from '../../store/file-version.ts';
import { defineGate, type Facts, type Gate, type Tree } from '../facts.ts';
import { withBase } from './phase-start.ts';
import { retry } from './repair.ts';

export function scopeOf({ scope }: Pick<Tree, 'scope'>): Handoff['scope'] {
  return scope.map(({ path, to }) => ({ path, mode: to && modeOf(to), blob: to && idOf(to) }));
}

export const awaitsHandoff = defineGate({
  needs: [],
  judge(state, _facts, { handoff }) {
    if (!handoff) return { kind: 'stop' };
    const ids = new Set(state.acceptance.map(({ id }) => id));
    const unknown = handoff.acceptance_review.map(({ id }) => id).filter((id) => !ids.has(id));
    if (unknown.length) {
      return {
        kind: 'stop',
        refused: 'gate',
        findings: [message('handoff-items-unknown', { ids: abridge(unknown), count: ids.size })],
      };
    }
    return undefined;
  },
});

/** A handoff sheds no check that a Verifier asked for. One that did not pass may be a bad one, so the user decides again. */
function stillRequested({ builder_handoff: last, checks }: ChangeState): Handoff['requested_checks'] {
  const hasHeld = (id: string): boolean => checks.some((receipt) => receipt.id === id && holds(receipt));
  return (last?.requested_checks ?? []).map((check) =>
    check.decision === 'run' && !hasHeld(check.id) ? { ...check, decision: 'open' } : check,
  );
}

/** An item that failed over a neutral document is repaired there, which leaves the fingerprint as it was. */
function mendsDocument({ acceptance, builder_handoff: last }: ChangeState, documents: Versions): boolean {
  const failures = acceptance.flatMap(({ result, text, reason }) => (result === 'failed' ? [text, reason] : []));
  const said = failures.join('\n');
  return changedBetween(last?.documents ?? {}, documents).some((file) =>
    new RegExp(`(?<!\\w)${literalPattern(file.replace(/^.*\/|(?<=[^/])\.\w+$/g, ''))}(?!\\w)`, 'i').test(said),
  );
}

/** Fixes the scope. From here on, evidence is about exactly these files. */
export function handsOff(next: string): Gate {
  return defineGate({
    needs: ['tree', 'redact'],
    judge(state, { tree, redact }, { handoff, now }) {
      if (!handoff) return undefined;
      const documents = versionsOf(tree.documents);
      const same = mendsDocument(state, documents) ? retry.apply(state) : state;
      const judged = state.verification?.fingerprint === tree.fingerprint ? same : withoutVerdict(state);
      const last = state.builder_handoff;
      const submitted: ChangeState = {
        ...withBase(judged, tree),
        phase: next,
        checks: state.checks.filter(({ status }) => status === 'passed' || status === 'already-failing'),
        builder_handoff: {
          ...redacted(handoff, redact),
          fingerprint: tree.fingerprint,
          scope: scopeOf(tree),
          ...(tree.documents.length > 0 && { documents }),
          ...(!tree.hasExecutableBit() && { executable_bit: false }),
          created_by_checks: [],
          rewritten_by_checks: [],
          // A verdict on the same files may stand, and then no new packet works these out again.
          flags: last?.fingerprint === tree.fingerprint ? last.flags : [],
          waived: state.delegation?.notes ?? [],
          requested_checks: stillRequested(state),
          request_rounds: 0,
          submitted_at: now,
        },
      };
      const loop = { iteration: state.loop.iteration + 1 };
      return { kind: 'record', state: withLoop(submitted, loop), event: 'handed-off', spends: true };
    },
  });
}

/** The scope that was handed off, as each file's version. */
export function verifiedVersions({ builder_handoff: handoff }: ChangeState): Versions {
  return versionsOf((handoff?.scope ?? []).map(({ path, mode, blob }) => ({ path, to: blob && `${mode} ${blob}` })));
}

export function movedSinceHandoff(state: ChangeState, tree: Tree): string[] {
  return changedBetween(verifiedVersions(state), versionsOf(tree.scope));
}

export function treeUnchanged(otherwise: string): Gate {
  return defineGate({
    needs: ['tree'],
    judge(state, { tree }, input) {
      if (state.builder_handoff?.fingerprint === tree.fingerprint) return undefined;
      const paths = abridge(movedSinceHandoff(state, tree));
      return {
        kind: 'record',
        state: returnTo(state, otherwise),
        event: 'evidence-stale',
        findings: [paths ? message('evidence-stale', { paths }) : message('evidence-stale-base')],
        // A caller who brought a new handoff expected this, and goes straight on.
        refused: input.handoff ? undefined : 'gate',
      };
    },
  });
}

export function redacted({ summary, acceptance_review, known_limits }: Claims, redact: Facts['redact']): Claims {
  return {
    summary: redact(summary),
    acceptance_review: acceptance_review.map(({ id, note }) => ({ id, note: redact(note) })),
    known_limits: known_limits.map(redact),
  };
}
