import type { Finding } from '../engine/finding.ts';
import type { Shared } from '../engine/shared.ts';
import type { Item, TaskRecord } from '../engine/state.ts';
import type { Check } from '../store/config.ts';
import { baseOf } from '../store/globs.ts';

/** A piece of a change that one worker does, in any workflow. */
export type Task = Shared<{
  id: string;
  text: string;
  after: string[];
  /** Folders, files or globs. Null where the plan does not say: then only a conflict keeps two tasks apart. */
  writes: string[] | null;
  /** The check that must pass at its commit. */
  check?: Check;
  mustFailFirst?: boolean;
  /** What a Verifier judges before it is merged. */
  review: Item[];
  /** Its document says that it was done before delegation began. */
  done?: boolean;
  /** Its document says that it is done, in a workflow where that has to be shown. */
  isClaimed?: boolean;
  /** Nothing runs beside it, and no later task starts before it if it could. */
  isSerial?: boolean;
}>;

type Located = Pick<Task, 'id' | 'after'> & Pick<Finding, 'path' | 'line'>;

/** Repeated names, unknown dependencies, and one cycle if there is any. */
export function graphFindings(tasks: readonly Located[]): Finding[] {
  const findings: Finding[] = [];
  const byId = new Map<string, Located>();
  const found = (id: Finding['id'], { path, line }: Located, params: Finding['params']) =>
    findings.push({ id, params, path, line });
  for (const task of tasks) {
    if (byId.has(task.id)) found('task-duplicate', task, { task: task.id });
    else byId.set(task.id, task);
  }
  for (const task of tasks) {
    for (const other of task.after.filter((id) => !byId.has(id)))
      found('task-dependency-unknown', task, { task: task.id, other });
  }
  const cycle = cycleIn(byId);
  if (cycle[0]) found('task-cycle', cycle[0], { cycle: [...cycle, cycle[0]].map(({ id }) => id).join(' -> ') });
  return findings;
}

/** Without recursion, since a chain may be thousands of tasks long. */
function cycleIn(tasks: ReadonlyMap<string, Located>): Located[] {
  const seen = new Map<string, 'open' | 'closed'>();
  for (const start of tasks.values()) {
    const path = seen.has(start.id) ? [] : [{ task: start, next: 0 }];
    for (let top = path.at(-1); top; top = path.at(-1)) {
      seen.set(top.task.id, 'open');
      const id = top.task.after[top.next++];
      const task = id === undefined ? undefined : tasks.get(id);
      if (id === undefined) {
        seen.set(top.task.id, 'closed');
        path.pop();
      } else if (task && seen.get(id) === 'open')
        return path.slice(path.findIndex((step) => step.task === task)).map((step) => step.task);
      else if (task && !seen.has(id)) path.push({ task, next: 0 });
    }
  }
  return [];
}

export const isFinished = (record: TaskRecord | undefined): boolean =>
  record?.status === 'integrated' || record?.status === 'done-before';

/** Globs go by the folder that they start in, so two that might share a file count as sharing it. */
export function overlaps(one: Task['writes'], other: Task['writes']): boolean {
  const roots = (globs: Task['writes']): string[] =>
    (globs ?? []).map((glob) => `${baseOf(glob)}/`.replace(/^\.?\//, '').toLowerCase());
  const theirs = roots(other);
  return roots(one).some((root) => theirs.some((each) => root.startsWith(each) || each.startsWith(root)));
}

/** The tasks to hand out now, in the plan's order, with those that came back first. */
export function ready(tasks: readonly Task[], records: readonly TaskRecord[], limit: number): Task[] {
  const byId = new Map(records.map((record) => [record.id, record]));
  const isBegun = ({ id }: Task): boolean => Boolean(byId.get(id)?.base) && !isFinished(byId.get(id));
  // A task holds its files from its first dispatch until it is merged.
  const holding = tasks.filter(isBegun);
  const room = limit - holding.filter(({ id }) => byId.get(id)?.status === 'out').length;
  const chosen = holding.filter(({ id }) => byId.get(id)?.status === 'open');
  for (const task of tasks) {
    if (chosen.length >= room) break;
    if (isBegun(task) || isFinished(byId.get(task.id)) || !task.after.every((id) => isFinished(byId.get(id)))) continue;
    if (holding.some(({ isSerial }) => isSerial) || (task.isSerial && holding.length)) break;
    if (holding.some((other) => overlaps(task.writes, other.writes))) continue;
    chosen.push(task);
    holding.push(task);
  }
  return chosen.slice(0, Math.max(room, 0));
}
