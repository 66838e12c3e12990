import type { Approval, ChangeState, Handoff } from './state.ts';

export function withLoop(state: ChangeState, loop: Partial<ChangeState['loop']>): ChangeState {
  return { ...state, loop: { ...state.loop, ...loop } };
}

export function withWorkspace(state: ChangeState, workspace: Partial<ChangeState['workspace']>): ChangeState {
  return { ...state, workspace: { ...state.workspace, ...workspace } };
}

export function withFields(state: ChangeState, fields: ChangeState['fields']): ChangeState {
  return { ...state, fields: { ...state.fields, ...fields } };
}

export function withHandoff(state: ChangeState, handoff: Partial<Handoff>): ChangeState {
  return state.builder_handoff ? { ...state, builder_handoff: { ...state.builder_handoff, ...handoff } } : state;
}

export function withApproval(state: ChangeState, approval: Approval): ChangeState {
  return { ...state, approvals: [...state.approvals, approval] };
}

/** The user must confirm the requirements again. What they confirmed before is kept, to show them what differs. */
export function withoutConfirmation(state: ChangeState): ChangeState {
  return { ...state, confirmed: state.confirmed && { ...state.confirmed, hash: '' } };
}

export function withoutQuestion(state: ChangeState): ChangeState {
  return state.question ? { ...state, question: null, status: 'active' } : state;
}

/** Sets a verdict aside: every item is pending again, and the next Verifier is shown what it said. */
export function withoutVerdict(state: ChangeState): ChangeState {
  if (!state.verification) return state;
  return {
    ...state,
    verification: null,
    earlier: { fingerprint: state.verification.fingerprint, acceptance: state.acceptance },
    acceptance: state.acceptance.map(({ by, ...item }) => ({ ...item, result: 'pending', reason: null })),
  };
}

export function enter(state: ChangeState, phase: string): ChangeState {
  return withWorkspace({ ...withoutQuestion(state), phase }, { phase_start: null });
}

/** Goes back to an earlier phase. A pass does not survive that; a failure does, as the list of what to repair. */
export function returnTo(state: ChangeState, phase: string): ChangeState {
  const kept = state.verification?.verdict === 'pass' ? withoutVerdict(state) : state;
  const stop = kept.loop.stop_reason === 'no-verifier' ? null : kept.loop.stop_reason;
  return withLoop(enter(kept, phase), { dispatched: null, stop_reason: stop });
}
