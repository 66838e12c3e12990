import type { Context } from '../context.ts';
import type { Change } from '../load-change.ts';
import type { Report } from '../report.ts';
import { reportOn } from '../report-on.ts';
import { dropOutdatedFinish, type FinishRequest, finishOf } from './record.ts';

/** Hands a retired change over to its finish, if one is open or asked for. */
export async function afterArchive(
  context: Context,
  change: Change,
  request: FinishRequest | undefined,
  choose: string | undefined,
): Promise<Report> {
  const { project } = context;
  dropOutdatedFinish(project.root, change.state);
  return change.retired && !change.state.cancelled && (request || finishOf(project.root, change.state))
    ? (await import('./finish.ts')).finishChange(context, change, request, choose)
    : reportOn(project, change, change.state);
}
