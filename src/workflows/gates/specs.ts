import type { ChangeState } from '../../engine/state.ts';
import { withoutConfirmation } from '../../engine/transitions.ts';
import { type Anchor, defineGate, type Requirements } from '../facts.ts';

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
      state: withoutConfirmation(anchored),
      event: 'spec-rebased',
      spends: true,
    };
  },
});

export function specChangesOf(state: ChangeState, { specs }: Requirements): ChangeState['spec_changes'] {
  return specs.map(({ capability, source }) => {
    const base_hash = baseOf(state, capability);
    const operation = state.spec_removals.includes(capability) ? 'remove' : base_hash ? 'modify' : 'create';
    return { capability, operation, source, base_hash };
  });
}

function baseOf({ spec_bases }: ChangeState, capability: string): string | null {
  return Object.hasOwn(spec_bases, capability) ? (spec_bases[capability] ?? null) : null;
}
