import type { ChangeState } from '../../engine/state.ts';
import { isCharged } from '../gates/repair.ts';
import { hasPassed } from '../gates/verdict.ts';

/** The machine fields of .comet.yaml. They are derived from the record, never the other way round. */
export function machineValues(state: ChangeState): ChangeState['fields'] {
  const { fields, history, phase, verification } = state;
  const passed = phase === 'archive' && hasPassed(state);
  const sinceLastPass = history.slice(history.findLastIndex(({ outcome }) => outcome === 'pass') + 1);
  const failures = sinceLastPass.filter(isCharged).length;
  const confirmation = state.archived ? 'confirmed' : 'pending';
  return {
    workflow: fields.workflow ?? 'full',
    phase,
    base_ref: fields.base_ref ?? state.workspace.base,
    bound_branch: state.workspace.change_branch,
    verify_result: passed ? 'pass' : failures && phase === 'build' ? 'fail' : 'pending',
    verify_failures: failures,
    verified_at: (passed && verification?.completed_at.slice(0, 10)) || null,
    created_at: state.created_at.slice(0, 10),
    archive_confirmation: passed ? confirmation : null,
    archived: state.archived,
    handoff_context: fields.handoff_context ?? null,
    handoff_hash: fields.handoff_hash ?? null,
    classic_profile: fields.workflow ?? 'full',
  };
}
