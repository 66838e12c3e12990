import { type Language, say } from '../../../content/index.ts';
import type { Child } from '../../documents/children.ts';
import { message } from '../../engine/finding.ts';
import type { Item } from '../../engine/state.ts';
import type { Check } from '../../store/config.ts';
import { checksByCommand } from '../check-plan.ts';
import { withManualRole } from '../gates/judgement.ts';
import { plannedTasks } from '../planned-tasks.ts';

/** A Supervisor change's children as tasks. Each is judged on the items that it covers, or else on its summary. */
export function childTasks(path: string, children: Child[], items: Item[], checks: Check[], language: Language) {
  const byId = new Map(items.map((item) => [item.id, withManualRole(item)]));
  const sharers = new Map<string, number>();
  for (const id of children.flatMap(({ covers }) => covers)) sharers.set(id, (sharers.get(id) ?? 0) + 1);
  const byCommand = checksByCommand(checks);
  const written = children.map(({ name, summary = '', depends_on, covers, writes = null, check, line }) => {
    const covered = covers.flatMap((id) => byId.get(id) ?? []);
    const review = covered.map((item) =>
      sharers.get(item.id) === 1
        ? item
        : { ...item, text: say(language, message('task-share', { task: name, text: item.text })) },
    );
    const whole: Item = { id: 'T1', source: 'children.yaml', text: summary ?? '', result: 'pending', reason: null };
    return {
      id: name,
      text: summary ?? '',
      after: depends_on,
      writes,
      check: check ? byCommand.get(check) : undefined,
      review: review.length ? review : [whole],
      line,
    };
  });
  return plannedTasks(path, written);
}
