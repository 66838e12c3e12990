import { withTask } from '../../delegation/records.ts';
import { type Finding, message, type Refusal, refuse } from '../../engine/finding.ts';
import type { TaskRecord } from '../../engine/state.ts';
import { type Pass, type Request, recordsOf, sendBack, whileAt } from './pass.ts';
import { reviewTask } from './review-task.ts';

/** Reviews the returned tasks side by side. */
export async function reviewAll(pass: Pass, { verdict, isUnreviewed }: Request): Promise<Refusal | null> {
  const unusable: Finding[] = [];
  const waiting = recordsOf(pass)
    .filter(({ status }) => status === 'returned')
    .values();
  const lane = async (): Promise<void> => {
    for (const record of waiting) {
      const task = pass.tasks.find(({ id }) => id === record.id);
      if (!task) continue;
      const review = isUnreviewed
        ? ({ kind: 'missing' } as const)
        : await reviewTask(pass, pass.change, task, record, verdict);
      if (review.kind === 'failed') await sendBack(pass, record, review.findings);
      else if (review.kind === 'unusable')
        unusable.push(message('review-unusable', { task: task.id, name: pass.change.name }), ...review.findings);
      else if (review.kind !== record.review) {
        const status = review.kind === 'awaited' ? 'returned' : 'reviewed';
        const outcome = { status, review: review.kind } as Partial<TaskRecord>;
        await pass.update(
          `task-review-${review.kind}`,
          whileAt(record, (now) => withTask(now, task.id, outcome)),
        );
      }
    }
  };
  await Promise.all(Array.from({ length: pass.context.project.config.delegation.max_parallel }, lane));
  return unusable.length ? refuse('gate', ...unusable) : null;
}
