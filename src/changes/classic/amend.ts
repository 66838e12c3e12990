import { type Amended, type Amendment, amendChange, objectionToEditing, type Target } from '../amend-change.ts';
import type { Context } from '../context.ts';
import type { Change } from '../load-change.ts';
import { classicChange } from './inspect.ts';

/** Edits an active Classic change. */
export async function amendClassic(
  context: Context,
  target: Target,
  amend: (change: Change) => Promise<Amendment>,
): Promise<Amended> {
  const seen = await classicChange(context.project, target.name);
  if ('summary' in seen) return { report: seen };
  return amendChange(context, target, async (change) => objectionToEditing(change, target) ?? amend(change));
}
