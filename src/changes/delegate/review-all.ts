import { withTask } from '../../delegation/records.ts';
import { type Finding, message, type Refusal, refuse } from '../../engine/finding.ts';
import type { TaskRecord } from '../../engine/state.ts';
import { sideBySide } from '../../store/side-by-side.ts';
import { type Pass, type Request, recordsOf, sendBack, whileAt } from './pass.ts';
import { reviewTask } from './review-task.ts';

/** Reviews the returned tasks side by side. */
export async function reviewAll(pass: Pass, { verdict, isUnreviewed }: Request): Promise<Refusal | null> {
  const unusable: Finding[] = [];
  const returned = recordsOf(pass).filter(({ status }) => status === 'returned');
  await sideBySide(returned, pass.context.project.config.delegation.max_parallel, async (record) => {
    const task = pass.tasks.find(({ id }) => id === record.id);
    if (!task) return;
    const tried = await reviewTask(pass, pass.change, task, record, verdict);
    // A review that can be had is never skipped, least of all one that has failed.
    const isSkipped = isUnreviewed && (tried.kind === 'awaited' || tried.kind === 'unusable');
    const review = isSkipped ? ({ kind: 'missing' } as const) : tried;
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
  });
  const statuses = new Map(recordsOf(pass).map(({ id, status }) => [id, status]));
  if (verdict !== undefined && !unusable.length && returned.every(({ id }) => statuses.get(id) === 'returned'))
    unusable.push(message('review-unmatched'));
  return unusable.length ? refuse('gate', ...unusable) : null;
}
