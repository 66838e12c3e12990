import { END, EVIDENCE } from '../../documents/protocol.ts';
import type { Question, RouteNode } from '../../documents/protocol-route.ts';
import { digest } from '../../engine/digest.ts';
import { message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { enter, returnTo } from '../../engine/transitions.ts';
import type { Option } from '../../engine/workflow.ts';
import { defineGate, type Gate } from '../facts.ts';
import { SPECS } from '../flow/files.ts';
import { isApproved } from '../gates/approved.ts';
import { redacted } from '../gates/handoff.ts';
import { afterFailure, type Returns, withRound } from '../gates/repair.ts';
import { globsOf } from './artifacts.ts';
import { progressOf, trailOf, withProgress } from './progress.ts';
import { writtenChecks } from './requirements.ts';

// The ways out of a node.

const BACK_TO = 'back-to-';

export const phaseAt = (target: string): string => (target === END ? EVIDENCE : target);

export const questionId = ({ id }: RouteNode, index: number): string => `${id}/${index + 1}`;

function passedTo(state: ChangeState, target: string): ChangeState {
  return enter(withProgress(state, { trail: [...trailOf(state), state.phase].join(' ') }), phaseAt(target));
}

/** A handoff is for one node only, so what is left of the input ends here. */
export function succeeds({ id, on_success }: RouteNode): Gate {
  return defineGate({
    needs: [],
    judge: (state) => ({ kind: 'record', state: passedTo(state, on_success), event: `${id}-complete`, spends: true }),
  });
}

const isAnswer = ({ question }: ChangeState, choose: string): boolean => question?.options.includes(choose) ?? false;

/** The agent may take the failure edge, or go back to a node that it has passed. Either counts as a failure. */
export function agentTurnsBack(returns: Returns): Gate {
  const targetOf = (state: ChangeState, choose = ''): string | undefined =>
    choose === 'fail' ? returns.build : trailOf(state).find((id) => BACK_TO + id === choose);
  return defineGate({
    needs: ['config', 'redact'],
    when: (state, { choose = '' }) => !isAnswer(state, choose) && targetOf(state, choose) !== undefined,
    judge(state, { config, redact }, { choose, note, now }) {
      if (!note) return { kind: 'stop', refused: 'usage', findings: [message('protocol-note-missing')] };
      // With no handoff, the round is about no files, and no Verifier is later taken to have failed them.
      const failed = withRound(
        { ...state, builder_handoff: null },
        { outcome: 'fail', unresolved: [{ id: state.phase, reason: redact(note) }], summary: '', completed_at: now },
      );
      const back = afterFailure(failed, { ...returns, build: targetOf(state, choose) ?? returns.build }, config);
      return { kind: 'record', state: back, event: `${state.phase}-failed`, spends: true };
    },
  });
}

/** From `--choose compare` on, a failed check is also run on the base, and the user may accept what fails there too. */
export const comparisonOrdered = defineGate({
  needs: ['redact'],
  when: (state, { choose }) => choose === 'compare' && !isAnswer(state, choose),
  judge: (state, { redact }, { handoff }) => ({
    kind: 'record',
    state: {
      ...state,
      old_failures: state.old_failures ?? [],
      held_handoff: handoff ? redacted(handoff, redact) : null,
    },
    event: 'compare-asked',
    spends: true,
  }),
});

/** An answer holds for one handoff. The user is in the loop already, so a way back that they choose costs no budget. */
export function userAnswers(node: RouteNode, question: Question, index: number): Gate {
  const id = questionId(node, index);
  return defineGate({
    needs: ['redact', 'logOf'],
    judge(state, { redact, logOf }, { note }) {
      const { builder_handoff: handoff, loop, checks, name } = state;
      const subject = digest([id, loop.iteration, handoff?.fingerprint, progressOf(state).handed]);
      const noted = (asked: ChangeState): ChangeState => (note ? withProgress(asked, { note: redact(note) }) : asked);
      const options: Option[] =
        typeof question === 'string'
          ? [
              { id: 'confirm', apply: noted },
              { id: 'reject', apply: (asked) => returnTo(noted(asked), node.on_failure) },
            ]
          : question.options.map(({ id: option, next }) => ({
              id: option,
              apply: (asked) => (next ? passedTo(noted(asked), next) : noted(asked)),
            }));
      if (isApproved(state, id, subject, ...options.map((option) => option.id))) return undefined;

      const paths = node.artifacts.flatMap((artifact) => globsOf(artifact, `${SPECS}/${name}`)).join(', ');
      const details = [
        ...(handoff?.summary ? [message('protocol-summary', { summary: handoff.summary })] : []),
        ...(paths ? [message('protocol-to-read', { paths })] : []),
        ...checks.map(({ id: check, run, status }) => message('check-ran', { id: check, run, status })),
        ...writtenChecks(node).flatMap((check) =>
          check.show ? message('protocol-text', { text: logOf(check.id).excerpt }) : [],
        ),
        message('protocol-note-hint'),
      ];
      return { kind: 'ask', question: { id, subject, details, options } };
    },
  });
}
