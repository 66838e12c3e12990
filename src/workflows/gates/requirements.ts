import { digest } from '../../engine/digest.ts';
import { abridge, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { returnTo, withWorkspace } from '../../engine/transitions.ts';
import { defineGate, type Gate, type Requirements, refusing } from '../facts.ts';

/** What differs from the confirmed requirements: the documents' names, or `checks`. */
export function changedParts(state: ChangeState, { parts }: Requirements): string[] {
  const before = state.confirmed?.parts ?? {};
  return [...new Set([...Object.keys(before), ...Object.keys(parts)])].filter((part) => before[part] !== parts[part]);
}

export const documentsComplete = defineGate({
  needs: ['requirements'],
  judge: (_state, { requirements: { findings } }) => refusing(findings),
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
