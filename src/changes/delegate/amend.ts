import type { Task } from '../../delegation/graph.ts';
import { tasksOf } from '../../delegation/records.ts';
import { isRefusal } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import type { Check } from '../../store/config.ts';
import { readFile } from '../../store/files.ts';
import { acquire } from '../../store/lock.ts';
import type { Project } from '../../store/project.ts';
import type { Write } from '../../store/transaction.ts';
import type { Requirements } from '../../workflows/facts.ts';
import { planOf } from '../../workflows/gates/checks.ts';
import { commitChange } from '../commit-change.ts';
import { type Change, loadChange } from '../load-change.ts';
import { lockOf, type Place } from '../place.ts';

/** A change's tasks, and the checks that are no one task's. */
export function planFor(
  { config }: Project,
  state: ChangeState,
  requirements: Requirements,
): { tasks: Task[]; general: Check[] } {
  const tasks = tasksOf(state, requirements.delegated);
  const owned = new Set(tasks.map(({ check }) => check?.id));
  const general = planOf(state, requirements).filter(
    ({ id, final }) => !final && (!owned.has(id) || config.checks.some((check) => check.id === id)),
  );
  return { tasks, general };
}

/**
 * Applies an update to the state as it is now, since workers return at any time. Null when the update no longer applies,
 * or the change is no longer one that this machine has vouched for.
 */
export async function amend(
  project: Project,
  place: Place,
  event: string,
  update: (state: ChangeState) => ChangeState | null,
  writes: (state: ChangeState) => Promise<Write[]> = async () => [],
): Promise<Change | null> {
  // Without the lock, each of many workers would prepare its commit again for every one that got in first.
  const release = await acquire(project.root, `${lockOf(place)}.tasks`);
  try {
    for (;;) {
      const change = await loadChange(project, place);
      if (isRefusal(change) || change.origin !== 'local') return null;
      const state = update(change.state);
      if (!state) return null;
      const files = await writes(state);
      const expects = new Map(files.map(({ path }) => [path, readFile(project.root, path)]));
      const committed = await commitChange(project, change, {
        state,
        events: [event],
        writes: files,
        expects,
      });
      if (committed) return committed;
    }
  } finally {
    release();
  }
}
