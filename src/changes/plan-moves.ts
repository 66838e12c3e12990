import { decide } from '../engine/decide.ts';
import type { Finding, RefusalKind } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import type { Input } from '../engine/workflow.ts';
import type { Effect, Facts } from '../workflows/facts.ts';
import type { Gatherer } from './gather.ts';
import type { Place } from './place.ts';

/** Where the gates led, before anything was written. */
export interface Plan {
  state: ChangeState;
  events: string[];
  findings: Finding[];
  refused?: RefusalKind;
  remedy?: string[];
  effect?: Effect;
  /** What no gate has used. */
  input: Input;
}

/** Gathers and decides until something must be done or said. It writes nothing, so it is also the dry run. */
export async function planMoves(place: Place, from: ChangeState, facts: Gatherer, input: Input): Promise<Plan> {
  const plan: Plan = { state: from, events: [], findings: [], input };
  let known: Partial<Facts> = {};
  for (;;) {
    const decision = decide(place.workflow, plan.state, known, plan.input);
    if (decision.kind === 'perform') return { ...plan, effect: decision.effect };
    if (decision.kind === 'need') {
      for (const name of decision.facts)
        Object.assign(known, { [name]: await facts.fact(name, plan.state, plan.input) });
      continue;
    }
    plan.findings.push(...(decision.findings ?? []));
    plan.refused ??= decision.refused;
    if (decision.kind === 'stop') return { ...plan, remedy: decision.remedy };
    plan.state = decision.state;
    plan.events.push(decision.event);
    if (decision.spends) plan.input = { now: input.now };
    if (decision.halts) return plan;
    known = {};
  }
}
