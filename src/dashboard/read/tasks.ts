import type { Task } from '../../delegation/graph.ts';
import { newRecord, tasksOf } from '../../delegation/records.ts';
import type { ChangeState } from '../../engine/state.ts';
import type { TaskView } from '../views.ts';

/** A task on a cycle, or after one, gets no depth. Without recursion, since a chain may be thousands long. */
function depthsOf(tasks: Pick<Task, 'id' | 'after'>[]): Map<string, number> {
  const depths = new Map<string, number>();
  const unmet = new Map(tasks.map((task) => [task, task.after.length]));
  const waiting = new Map<string, typeof tasks>(tasks.map(({ id }) => [id, []]));
  for (const task of tasks) for (const other of task.after) waiting.get(other)?.push(task);
  const due = tasks.filter(({ after }) => !after.length);
  for (const { id, after } of due) {
    if (depths.has(id)) continue;
    depths.set(
      id,
      after.reduce((most, other) => Math.max(most, (depths.get(other) ?? 0) + 1), 0),
    );
    for (const task of waiting.get(id) ?? []) {
      const left = (unmet.get(task) ?? 0) - 1;
      unmet.set(task, left);
      if (!left) due.push(task);
    }
  }
  return depths;
}

/** The plan's tasks, Comet's repairs, and those on record that the plan no longer has. */
export function taskViews(state: ChangeState, planned: readonly Task[] | undefined): TaskView[] {
  const known = tasksOf(state, planned);
  const ids = new Set(known.map(({ id }) => id));
  const dropped = (state.delegation?.tasks ?? []).filter(({ id }) => !ids.has(id));
  const tasks = [
    ...known.map((task) => ({ ...task, after: task.after.filter((other) => ids.has(other)) })),
    ...dropped.map(({ id }) => ({ id, text: '', after: [], done: false })),
  ];
  const depths = depthsOf(tasks);
  const records = new Map(state.delegation?.tasks.map((record) => [record.id, record]));
  return tasks.map(({ id, text, after, done }) => {
    const { status, failures, note } = records.get(id) ?? {
      ...newRecord(id),
      ...(done && { status: 'done-before' as const }),
    };
    return { id, title: text, dependsOn: after, status, depth: depths.get(id) ?? 0, failures, note };
  });
}
