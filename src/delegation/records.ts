import type { ChangeState, Delegation, TaskRecord } from '../engine/state.ts';
import type { Task } from './graph.ts';

/** While this holds, the change's own checkout is closed to source edits. */
export const isCoordinating = ({ delegation }: ChangeState): boolean => delegation !== null && !delegation.released;

export function withDelegation(state: ChangeState, changes: Partial<Delegation>): ChangeState {
  return state.delegation ? { ...state, delegation: { ...state.delegation, ...changes } } : state;
}

export function recordOf({ delegation }: ChangeState, id: string): TaskRecord | undefined {
  return delegation?.tasks.find((record) => record.id === id);
}

export function newRecord(id: string): TaskRecord {
  return { id, status: 'open', base: null, commit: null, failures: 0, note: '', review: null };
}

export function withTask(state: ChangeState, id: string, changes: Partial<TaskRecord>): ChangeState {
  const records = state.delegation?.tasks ?? [];
  const tasks = recordOf(state, id)
    ? records.map((record) => (record.id === id ? { ...record, ...changes } : record))
    : [...records, { ...newRecord(id), ...changes }];
  return withDelegation(state, { tasks });
}

/** The task is open again, with its worktree as it is, and the next worker is told why. */
export function sentBack(state: ChangeState, id: string, note: string): ChangeState {
  const failures = (recordOf(state, id)?.failures ?? 0) + 1;
  return withTask(state, id, { status: 'open', commit: null, review: null, failures, note });
}

/** The plan's tasks, and those that Comet added to repair a failed verification. */
export function tasksOf({ delegation, acceptance }: ChangeState, planned: readonly Task[] = []): Task[] {
  // A repair is reviewed on its own only where the plan's tasks are.
  const isReviewed = !planned.length || planned.some(({ review }) => review.length);
  const repairs = (delegation?.tasks ?? []).flatMap(({ id, repairs }): Task[] => {
    if (!repairs) return [];
    const review = acceptance.filter((item) => isReviewed && repairs.items.includes(item.id) && !item.by);
    return [{ id, text: repairs.text, after: [], writes: null, review }];
  });
  return [...planned, ...repairs];
}
