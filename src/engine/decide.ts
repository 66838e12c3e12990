import { message } from './finding.ts';
import type { ChangeState, Provenance } from './state.ts';
import { enter, withoutQuestion } from './transitions.ts';
import { type Gate, type Input, type Outcome, phaseOf, type Workflow } from './workflow.ts';

export interface ConsentFact {
  /** How an answer to the open question would be vouched for, or null when the user has not spoken since. */
  consent: Provenance | null;
}

export type Decision<Facts, Effect> =
  { kind: 'need'; facts: (keyof Facts)[] } | Exclude<Outcome<Effect>, { kind: 'ask' }>;

/** One move of a change: the first gate of its phase that does not hold decides, else the phase is over. */
export function decide<Facts extends ConsentFact, Effect>(
  workflow: Workflow<Facts, Effect>,
  state: ChangeState,
  facts: Partial<Facts>,
  input: Input,
): Decision<Facts, Effect> {
  if (state.status === 'done') return { kind: 'stop' };
  const phase = phaseOf(workflow, state);
  const gates: Gate<Facts, Effect>[] = [...phase.exit];
  for (let gate = gates.shift(); gate; gate = gates.shift()) {
    if (gate.when?.(state, input) === false) continue;
    const missing = gate.needs.filter((fact) => !(fact in facts));
    if (missing.length) return { kind: 'need', facts: missing };
    const outcome = gate.judge(state, facts as Facts, input);
    if (outcome?.kind === 'defer') gates.unshift(...outcome.gates);
    if (!outcome || outcome.kind === 'defer') continue;
    if (outcome.kind === 'ask') return settleQuestion(state, outcome, facts, input);
    if (state.question) return { kind: 'record', state: withoutQuestion(state), event: 'question-withdrawn' };
    return outcome;
  }
  const next = typeof phase.next === 'function' ? phase.next(state) : phase.next;
  return next ? { kind: 'record', state: enter(state, next), event: `${state.phase}-complete` } : { kind: 'stop' };
}

function settleQuestion<Facts extends ConsentFact, Effect>(
  state: ChangeState,
  { question, proposal = state, findings, refused }: Extract<Outcome<Effect>, { kind: 'ask' }>,
  facts: Partial<Facts>,
  input: Input,
): Decision<Facts, Effect> {
  const option = question.options.find(({ id }) => id === input.choose);
  if (state.question?.id !== question.id || state.question.subject !== question.subject) {
    const { id, subject, details } = question;
    const open = { id, subject, details, options: question.options.map((each) => each.id), asked_at: input.now };
    return {
      kind: 'record',
      state: { ...proposal, status: 'await-user', question: open },
      event: `${id}-asked`,
      halts: true,
      // An answer that arrives before its question cannot be about what the question shows.
      ...(option ? { spends: true, refused: 'gate', findings: [message('approval-unseen')] } : { findings, refused }),
    };
  }
  if (!option) return { kind: 'stop', findings, refused };
  if (option.objection) return { kind: 'stop', refused: 'usage', findings: [option.objection] };
  if (!('consent' in facts)) return { kind: 'need', facts: ['consent'] };
  if (!facts.consent) return { kind: 'stop', refused: 'gate', findings: [message('approval-needs-turn')] };
  const approval = {
    question: question.id,
    choice: option.id,
    subject: question.subject,
    provenance: facts.consent,
    at: input.now,
  };
  return {
    kind: 'record',
    state: option.apply({ ...withoutQuestion(proposal), approvals: [...state.approvals, approval] }),
    event: option.event ?? `${question.id}-answered`,
    writes: option.writes,
    spends: true,
    halts: option.halts,
  };
}
