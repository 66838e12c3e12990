import { type Language, say } from '../../../content/index.ts';
import type { Task as Written } from '../../documents/tasks.ts';
import { message } from '../../engine/finding.ts';
import type { Item } from '../../engine/state.ts';
import type { Check } from '../../store/config.ts';
import { checksByCommand } from '../check-plan.ts';
import { plannedTasks } from '../planned-tasks.ts';

interface Plan {
  path: string;
  language: Language;
  checks: Check[];
  isTestFirst: boolean;
  /** What each task is reviewed for. */
  reviews: Item[];
}

/**
 * tasks.md as a graph. A list is in order, so a task that names neither its files nor what it comes after waits for all
 * before it, and all later ones wait for it.
 */
export function delegatedTasks(tasks: Written[], { path, language, checks, isTestFirst, reviews }: Plan) {
  let barrier: string[] = [];
  let since: string[] = [];
  const byCommand = checksByCommand(checks);
  const written = tasks.map(({ id, whole, line, done, test, files = null, after }) => {
    const isInOrder = !files && !after;
    const waits = isInOrder ? [...barrier, ...since] : (after ?? barrier);
    if (isInOrder) [barrier, since] = [[id], []];
    else since.push(id);
    const fallback = isTestFirst && test === undefined ? checks.find((each) => each.id === 'test') : undefined;
    const check = test ? byCommand.get(test) : fallback;
    const review = reviews.map((item) => ({
      ...item,
      text: say(language, message('task-review', { task: whole, text: item.text })),
    }));
    return { id, text: whole, after: waits, writes: files, check, mustFailFirst: isTestFirst, review, done, line };
  });
  return plannedTasks(path, written);
}
