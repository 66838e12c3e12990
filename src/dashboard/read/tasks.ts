import type { Task } from '../../delegation/graph.ts';
import { newRecord, recordOf, tasksOf } from '../../delegation/records.ts';
import type { ChangeState } from '../../engine/state.ts';
import type { TaskView } from '../views.ts';

/** A task on a cycle, or after one, gets no depth. Without recursion, since a chain may be thousands long. */
function depthsOf(tasks: Pick<Task, 'id' | 'after'>[]): Map<string, number> {
  const depths = new Map<string, number>();
  for (let known = -1; known < depths.size; ) {
    known = depths.size;
    for (const { id, after } of tasks) {
      if (!depths.has(id) && after.every((other) => depths.has(other)))
        depths.set(id, Math.max(0, ...after.map((other) => (depths.get(other) ?? 0) + 1)));
    }
  }
  return depths;
}

/** The plan's tasks, Comet's repairs, and those on record that the plan no longer has. */
export function taskViews(state: ChangeState, planned: Task[] | undefined): TaskView[] {
  const known = tasksOf(state, planned);
  const ids = new Set(known.map(({ id }) => id));
  const dropped = (state.delegation?.tasks ?? []).filter(({ id }) => !ids.has(id));
  const tasks = [
    ...known.map((task) => ({ ...task, after: task.after.filter((other) => ids.has(other)) })),
    ...dropped.map(({ id }) => ({ id, text: '', after: [], done: false })),
  ];
  const depths = depthsOf(tasks);
  return tasks.map(({ id, text, after, done }) => {
    const { status, failures, note } = recordOf(state, id) ?? {
      ...newRecord(id),
      ...(done && { status: 'done-before' as const }),
    };
    return { id, title: text, dependsOn: after, status, depth: depths.get(id) ?? 0, failures, note };
  });
}
