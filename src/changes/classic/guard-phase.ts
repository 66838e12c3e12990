import { message } from '../../engine/finding.ts';
import type { Request } from '../advance.ts';
import { previewArchive } from '../archive/request-archive.ts';
import type { Context } from '../context.ts';
import { withDryGatherer } from '../dry-run.ts';
import { planMoves } from '../plan-moves.ts';
import { proceed, type Report } from '../report.ts';
import { reportOn } from '../report-on.ts';
import { classicChange } from './inspect.ts';
import { eventsIn, isPast, transition } from './transition.ts';

/** Asks a phase's gates. Unless applied, it writes nothing and runs no check. */
export async function guardPhase(context: Context, request: Request, phase: string, applies: boolean): Promise<Report> {
  const { project } = context;
  const change = await classicChange(project, request.name);
  if ('summary' in change) return change;
  const { state, name } = change;
  if (state.status === 'done') return reportOn(project, change, state);
  if (state.phase !== phase) {
    const findings = [message('phase-differs', { name, phase: state.phase, asked: phase })];
    return reportOn(project, change, state, { refused: 'gate', findings });
  }
  if (applies) return transition(context, request, eventsIn(state)[0] ?? '');
  if (phase === 'archive') return previewArchive(context, name);

  // Build's later gates are asked only of a handoff.
  const handoff = phase === 'build' ? { summary: '', acceptance_review: [], known_limits: [] } : undefined;
  const input = { now: new Date().toISOString(), handoff };
  const plan = await withDryGatherer(context, change, (facts) => planMoves(change, state, facts, input, true));
  const ready = !plan.refused && isPast(plan.state.phase, phase);
  const asks = !plan.refused && plan.state.question !== null;
  const findings =
    plan.refused || ready || asks
      ? plan.findings
      : [message(plan.effect ? 'guard-has-work' : 'phase-unfinished', { phase })];
  const refused = plan.refused ?? (ready || asks ? undefined : 'gate');
  const report = reportOn(project, change, state, { findings, refused, remedy: plan.remedy });
  if (refused) return { ...report, data: { ready } };
  return {
    ...report,
    summary: message(ready ? 'guard-ready' : 'guard-asks', { name, phase }),
    data: { ready },
    continuation: proceed('continue', [
      'guard',
      name,
      phase,
      '--apply',
      ...(ready && handoff ? ['--summary', '<what you built>'] : []),
    ]),
  };
}
