import { digest } from '../../engine/digest.ts';
import { abridge, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { returnTo, withWorkspace } from '../../engine/transitions.ts';
import { type Anchor, defineGate, type Gate, type Requirements } from '../facts.ts';

/** What differs from the confirmed requirements: the documents' names, or `checks`. */
export function changedParts(state: ChangeState, { parts }: Requirements): string[] {
  const before = state.confirmed?.parts ?? {};
  return [...new Set([...Object.keys(before), ...Object.keys(parts)])].filter((part) => before[part] !== parts[part]);
}

export const documentsComplete = defineGate({
  needs: ['requirements'],
  judge: (_state, { requirements: { findings } }) =>
    findings.length ? { kind: 'stop', refused: 'gate', findings } : undefined,
});

export function requirementsUnchanged(otherwise: string): Gate {
  return defineGate({
    needs: ['requirements'],
    judge(state, { requirements }) {
      if (state.confirmed?.hash === requirements.hash && !requirements.findings.length) return undefined;
      const parts = abridge(changedParts(state, requirements));
      return {
        kind: 'record',
        state: returnTo(state, otherwise),
        event: 'requirements-changed',
        findings: parts && state.confirmed ? [message('requirements-changed', { parts })] : [],
      };
    },
  });
}

/** The user's approval covers the Verifier, the limits and the guard's own files, so none can be loosened behind it. */
export const settingsApproved = defineGate({
  needs: ['settings', 'tree'],
  judge({ confirmed }, { settings, tree }) {
    const changed = Object.entries(settings).filter(([name, { hash }]) => confirmed?.settings[name] !== hash);
    if (!confirmed || !(changed.length + tree.tampered.length)) return undefined;
    const hashes = Object.fromEntries(changed.map(([name, { hash }]) => [name, hash]));
    const apply = (state: ChangeState): ChangeState => ({
      ...withWorkspace(state, { guarded: tree.guarded }),
      confirmed: { ...confirmed, settings: { ...confirmed.settings, ...hashes } },
    });
    return {
      kind: 'ask',
      question: {
        id: 'confirm-settings',
        subject: digest([hashes, tree.guarded]),
        details: [
          ...changed.map(([name, { shown }]) => message('setting-changed', { name, value: shown })),
          ...(tree.tampered.length ? [message('files-edited', { paths: abridge(tree.tampered, 40) })] : []),
        ],
        options: [{ id: 'confirm', apply }],
      },
    };
  },
});

/** Archiving overwrites canonical text, so the change must have been written from that text as it is today. */
export const specsCurrent = defineGate({
  needs: ['requirements'],
  judge(state, { requirements }, input) {
    const differing = requirements.anchors.filter(({ key, hash }) => baseOf(state, key) !== hash);
    if (!differing.length) return undefined;
    const isFirstSight = ({ key, within }: Anchor): boolean =>
      within !== undefined && baseOf(state, key) === null && (baseOf(state, within.key) ?? within.hash) === within.hash;
    const moved = differing.filter((anchor) => !isFirstSight(anchor));
    if (moved.length && input.choose !== 'rebase') {
      return {
        kind: 'stop',
        refused: 'conflict',
        findings: moved.map((anchor) => anchor.moved),
        remedy: ['next', state.name, '--choose', 'rebase'],
      };
    }
    const bases = new Map(Object.entries(state.spec_bases));
    for (const { key, hash } of differing) {
      if (hash) bases.set(key, hash);
      else bases.delete(key);
    }
    const anchored = { ...state, spec_bases: Object.fromEntries(bases) };
    if (!moved.length) return { kind: 'record', state: anchored, event: 'spec-anchored' };
    // Withdrawing the confirmation puts what the change now does to the spec before the user.
    return {
      kind: 'record',
      state: { ...anchored, confirmed: state.confirmed && { ...state.confirmed, hash: '' } },
      event: 'spec-rebased',
      spends: true,
    };
  },
});

export function baseOf({ spec_bases }: ChangeState, capability: string): string | null {
  return Object.hasOwn(spec_bases, capability) ? (spec_bases[capability] ?? null) : null;
}
