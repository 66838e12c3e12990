import { message } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import type { Context } from './context.ts';
import type { Gatherer } from './gather.ts';
import type { Plan } from './plan-moves.ts';

/**
 * A command walks the tree at its start, and once more when its slow work is over. In between, doubted facts may lead
 * only to more slow work. If the second walk calls for yet more, that is left to the next command.
 * Null when the gates must be asked again.
 */
export async function withinWalks(
  context: Context,
  facts: Gatherer,
  state: ChangeState,
  plan: Plan,
): Promise<Plan | null> {
  const kind = plan.effect?.kind;
  const works = kind !== undefined && kind !== 'archive' && kind !== 'isolate';
  if (facts.canConfirm()) {
    if (!facts.isDoubted() || (works && !(await isIrrevocable(facts, state, plan)))) return plan;
    facts.confirm();
    return null;
  }
  const left = message('work-left');
  if (facts.isDoubted()) {
    const isIdle = !kind && !plan.events.length && !plan.refused;
    return isIdle ? plan : { state, events: [], writes: [], findings: [left], input: { now: plan.input.now } };
  }
  if (!works) return plan;
  const { needsSubagent } = await import('../evidence/verifier.ts');
  // A subagent does its work between two commands.
  if (kind === 'run-verifier' && needsSubagent(context.project.config.verifier, context.caller)) return plan;
  return { ...plan, effect: undefined, findings: plan.refused ? plan.findings : [...plan.findings, left] };
}

/** No later walk takes back a failure, or brings back a check that only its own phase asks for. */
async function isIrrevocable(facts: Gatherer, state: ChangeState, plan: Plan): Promise<boolean> {
  if (plan.refused) return true;
  if (plan.state.phase === state.phase) return false;
  const { once = [] } = await facts.fact('requirements', state);
  return state.checks.some(({ id }) => once.includes(id));
}
