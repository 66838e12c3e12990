import type { Finding, Message, RefusalKind } from './finding.ts';
import type { ChangeState, Claims } from './state.ts';

/** What the caller brought to this command. It is spent by the first gate that uses it. */
export interface Input {
  now: string;
  choose?: string;
  handoff?: Claims;
  /** What the user said of an answer, and of single items. */
  note?: string;
  results?: { id: string; result: 'passed' | 'failed' | 'waived'; note: string }[];
  /** A verdict as somebody typed it. */
  verdict?: string;
}

/** A document that is written in the same transaction as the state. */
export interface FileText {
  path: string;
  text: string;
}

export interface Option {
  id: string;
  apply(state: ChangeState): ChangeState;
  /** Why it cannot be taken with the input as it is. The question stays open. */
  objection?: Finding;
  /** The agent has work to do before the gates are worth asking again. */
  halts?: boolean;
  event?: string;
  writes?: FileText[];
}

interface Question {
  id: string;
  /** The hash of what is shown. An answer holds for this subject only. */
  subject: string;
  details: Message[];
  options: Option[];
}

interface Remarks {
  findings?: Finding[];
  refused?: RefusalKind;
}

/** What a gate returns when it does not simply hold. */
export type Outcome<Effect> =
  /** `remedy` is the command that clears an obstacle which repeating the step would not. */
  | ({ kind: 'stop'; remedy?: string[] } & Remarks)
  | ({ kind: 'ask'; question: Question; proposal?: ChangeState } & Remarks)
  | ({
      kind: 'record';
      state: ChangeState;
      event: string;
      writes?: readonly FileText[];
      spends?: boolean;
      halts?: boolean;
    } & Remarks)
  | { kind: 'perform'; effect: Effect };

/** Leaves the judgement to further gates, whose facts are worth gathering only now. */
interface Deferral<Facts, Effect> {
  kind: 'defer';
  gates: Gate<Facts, Effect>[];
}

/** A pure judgement. `needs` names the facts to gather first, and `when` spares gathering them. */
export interface Gate<Facts, Effect, Needs extends keyof Facts = keyof Facts> {
  needs: readonly Needs[];
  /** It notes how the phase begins, so it is asked even by a command that ends there. */
  opensPhase?: boolean;
  when?(state: ChangeState, input: Input): boolean;
  judge(
    state: ChangeState,
    facts: Pick<Facts, Needs>,
    input: Input,
  ): Outcome<Effect> | Deferral<Facts, Effect> | undefined;
}

export interface WriteRule {
  /** `implementation`, a glob inside the change's folder, or after a slash one from the project's root. */
  target: string;
  /** For the implementation: the globs that are open, when not all of it is. */
  only?: string[];
  /** The write is let through, and returns the change to this phase. */
  reopens?: string;
  when?(state: ChangeState): boolean;
}

export interface Phase<Facts, Effect> {
  writes: WriteRule[];
  /** Asked in order. A gate that guards an earlier phase's result sends the change back there. */
  exit: Gate<Facts, Effect>[];
  next: string | null | ((state: ChangeState) => string);
}

export interface Workflow<Facts, Effect> {
  id: string;
  start: string;
  phases: Record<string, Phase<Facts, Effect>>;
}

export const implementation: WriteRule = { target: 'implementation' };

export function reopens(rule: WriteRule, phase: string): WriteRule {
  return { ...rule, reopens: phase };
}

export function phaseOf<Facts, Effect>(workflow: Workflow<Facts, Effect>, state: ChangeState): Phase<Facts, Effect> {
  const phase = workflow.phases[state.phase];
  if (!phase) throw new Error(`workflow ${workflow.id} has no phase ${state.phase}`);
  return phase;
}

/** The phase's write rules that are in force. */
export function writeRulesOf<Facts, Effect>(workflow: Workflow<Facts, Effect>, state: ChangeState): WriteRule[] {
  return phaseOf(workflow, state).writes.filter(({ when }) => when?.(state) ?? true);
}

/** The one of them that is about source, if source may be written in the phase at all. */
export function sourceRuleOf<Facts, Effect>(
  workflow: Workflow<Facts, Effect>,
  state: ChangeState,
): WriteRule | undefined {
  return writeRulesOf(workflow, state).find(({ target }) => target === implementation.target);
}

/** The phase that a change is archived from. */
export function lastPhaseOf<Facts, Effect>({ phases, start }: Workflow<Facts, Effect>): string {
  return Object.keys(phases).find((name) => phases[name]?.next === null) ?? start;
}
