import { isCoordinating } from '../../delegation/records.ts';
import { digest } from '../../engine/digest.ts';
import { message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { isTestFile } from '../../evidence/test-files.ts';
import type { Check } from '../../store/config.ts';
import { defineGate, type Gate, type Requirements } from '../facts.ts';
import { isApproved, waives } from './approved.ts';
import { type Returns, reviseImplementation } from './repair.ts';

// Test-first means that Comet itself saw each task's test fail. That it then passes is the check plan's part.

export const redKey = ({ run, cwd }: Check): string => digest([run, cwd ?? '.']).slice(0, 16);

const notYetRed = ({ reds }: ChangeState, { mustFailFirst = [] }: Requirements): Check[] =>
  mustFailFirst.filter((check) => !reds.seen.includes(redKey(check)));

/** A plain `next` in build runs the tests that have yet to fail, once for each state of the files. */
export const watchesForRed = defineGate({
  needs: ['requirements'],
  when: (state, input) => !input.handoff && !isCoordinating(state),
  judge(state, { requirements }) {
    const checks = notYetRed(state, requirements);
    if (!checks.length) return undefined;
    const onceTestsAreWritten = defineGate({
      needs: ['tree'],
      judge: (_state, { tree }) =>
        tree.fingerprint !== state.reds.tried &&
        tree.scope.some(({ path, to }) => to && (isTestFile(path) || path.endsWith('.rs')))
          ? { kind: 'perform', effect: { kind: 'run-red', checks } }
          : undefined,
    });
    return { kind: 'defer', gates: [onceTestsAreWritten] };
  },
});

export function redBeforeGreen(returns: Returns): Gate {
  return defineGate({
    needs: ['requirements', 'redact'],
    judge(state, { requirements, redact }) {
      const missed = notYetRed(state, requirements);
      const subject = digest(missed.map(redKey));
      if (!missed.length) return undefined;
      const details = missed.map(({ id, run }) => message('red-missed', { id, run: redact(run) }));
      if (isApproved(state, 'confirm-without-red', subject, 'confirm')) {
        return waives(state, details, 'test-first-waived');
      }
      const options = [reviseImplementation(returns), { id: 'confirm', apply: (asked: ChangeState) => asked }];
      return {
        kind: 'ask',
        refused: 'gate',
        findings: [message('test-first-broken')],
        question: { id: 'confirm-without-red', subject, details, options },
      };
    },
  });
}
