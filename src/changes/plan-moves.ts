import { decide } from '../engine/decide.ts';
import type { Finding, RefusalKind } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import { type Input, phaseOf, type Workflow } from '../engine/workflow.ts';
import type { Write } from '../store/transaction.ts';
import type { Effect, Facts } from '../workflows/facts.ts';
import type { Gatherer } from './gather.ts';
import type { Place } from './place.ts';

/** Where the gates led, before anything was written. */
export interface Plan {
  state: ChangeState;
  events: string[];
  writes: Write[];
  /** It ended only because a new phase had begun. */
  isBetweenPhases?: true;
  findings: Finding[];
  refused?: RefusalKind;
  remedy?: string[];
  effect?: Effect;
  /** What no gate has used. */
  input: Input;
}

/** The next decision, with the facts that it asks for gathered. */
async function gatheredDecision(workflow: Workflow<Facts, Effect>, state: ChangeState, facts: Gatherer, input: Input) {
  const known: Partial<Facts> = {};
  for (;;) {
    const decision = decide(workflow, state, known, input);
    if (decision.kind !== 'need') return decision;
    for (const name of decision.facts) Object.assign(known, { [name]: await facts.fact(name, state, input) });
  }
}

/** For a command that ends as a phase begins. Were its start noted only later, what is written meanwhile would go unseen. */
export async function withPhaseBegun(place: Place, state: ChangeState, facts: Gatherer): Promise<ChangeState> {
  const exit = phaseOf(place.workflow, state).exit.filter(({ opensPhase }) => opensPhase);
  const opening = { ...place.workflow, phases: { [state.phase]: { writes: [], exit, next: null } } };
  const decision = await gatheredDecision(opening, state, facts, { now: new Date().toISOString() });
  return decision.kind === 'record' ? withPhaseBegun(place, decision.state, facts) : state;
}

/** Gathers and decides until something must be done or said. It writes nothing, so it is also the dry run. */
export async function planMoves(
  place: Place,
  from: ChangeState,
  facts: Gatherer,
  input: Input,
  onePhaseOnly = false,
): Promise<Plan> {
  const plan: Plan = { state: from, events: [], writes: [], findings: [], input };
  const rank = ({ phase }: ChangeState): number => Object.keys(place.workflow.phases).indexOf(phase);
  const copy = (): Plan => ({ ...plan, events: [...plan.events], writes: [...plan.writes] });
  let furthest = copy();
  for (;;) {
    const decision = await gatheredDecision(place.workflow, plan.state, facts, plan.input);
    if (decision.kind === 'perform') return { ...plan, effect: decision.effect };
    // A conflict may be settled to what the user confirmed, so until then it costs no progress.
    const conflicts = decision.findings?.filter(({ id }) => id === 'merge-conflict') ?? [];
    if (conflicts.length) return { ...furthest, findings: conflicts, refused: 'gate' };
    plan.findings.push(...(decision.findings ?? []));
    plan.refused ??= decision.refused;
    if (decision.kind === 'stop') return { ...plan, remedy: decision.remedy };
    const movesOn = rank(decision.state) > rank(plan.state);
    plan.state = decision.state;
    plan.writes.push(...(decision.writes ?? []));
    plan.events.push(decision.event);
    if (decision.spends) plan.input = { now: input.now };
    if (plan.state.held_handoff && !plan.state.question) {
      plan.input = { ...plan.input, handoff: plan.input.handoff ?? plan.state.held_handoff };
      plan.state = { ...plan.state, held_handoff: null };
    }
    if (rank(plan.state) > rank(furthest.state)) furthest = copy();
    if (movesOn && onePhaseOnly)
      return { ...plan, state: await withPhaseBegun(place, plan.state, facts), isBetweenPhases: true };
    if (decision.halts) return plan;
  }
}
