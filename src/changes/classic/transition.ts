import { type Finding, message, refuse } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { returnTo } from '../../engine/transitions.ts';
import { PHASES } from '../../workflows/classic/fields.ts';
import { escalate } from '../../workflows/classic/gates.ts';
import { isPreset } from '../../workflows/classic/settings.ts';
import { advance, type Request } from '../advance.ts';
import { requestArchive } from '../archive/request-archive.ts';
import type { Context } from '../context.ts';
import { gatherer } from '../gather.ts';
import { withPhaseBegun } from '../plan-moves.ts';
import type { Report } from '../report.ts';
import { reportOn } from '../report-on.ts';
import { amendClassic } from './amend.ts';
import { classicChange } from './inspect.ts';

interface Event {
  from: string;
  when?(state: ChangeState): boolean;
  /** Going back claims nothing, so it passes no gate. Every other event is left to the gates. */
  back?(state: ChangeState): ChangeState;
}

/** A phase's first event is the one that ends it. */
export const EVENTS: Record<string, Event> = {
  'open-complete': { from: 'open' },
  'design-complete': { from: 'design' },
  'build-complete': { from: 'build' },
  'preset-escalate': { from: 'build', when: isPreset, back: escalate },
  'verify-pass': { from: 'verify' },
  'verify-fail': { from: 'verify', back: (state) => returnTo(state, 'build') },
  archived: { from: 'archive' },
  'archive-confirm': { from: 'archive' },
  'archive-reopen': { from: 'archive', back: (state) => returnTo(state, 'verify') },
};

export function eventsIn(state: ChangeState): string[] {
  return Object.entries(EVENTS).flatMap(([event, { from, when }]) =>
    from === state.phase && when?.(state) !== false ? event : [],
  );
}

export function isPast(phase: string, other: string): boolean {
  const order: readonly string[] = PHASES;
  return order.indexOf(phase) > order.indexOf(other);
}

export async function transition(context: Context, request: Request, event: string): Promise<Report> {
  const { project } = context;
  const { from = '', back } = EVENTS[event] ?? {};
  const objection = (state: ChangeState): Finding | null => {
    const known = eventsIn(state);
    return known.includes(event)
      ? null
      : message('event-misplaced', { event, phase: state.phase, known: known.join(', ') });
  };
  if (back) {
    const { report } = await amendClassic(context, request, async (before) => {
      const finding = objection(before.state);
      if (finding) return refuse('gate', finding);
      const state = await withPhaseBegun(before, back(before.state), gatherer(context, before));
      return { commit: { state, events: [event] } };
    });
    return report;
  }

  const seen = await classicChange(project, request.name);
  if ('summary' in seen) return seen;
  if (seen.state.status === 'done') return reportOn(project, seen, seen.state);
  if (from === 'archive' && !objection(seen.state)) {
    const choose = request.input.choose ?? (event === 'archive-confirm' ? 'confirm' : undefined);
    return requestArchive(context, {
      name: request.name,
      choose,
      expectedVersion: request.expectedVersion,
      preflightHash: undefined,
    });
  }
  const report = await advance(context, { ...request, objection, onePhaseOnly: true });
  // `next` may stop anywhere, but whoever names an event must hear that it did not happen.
  if (report.refused || report.continuation?.disposition !== 'continue' || isPast(report.change?.phase ?? '', from))
    return report;
  const unfinished = message(from === 'build' && !request.input.handoff ? 'summary-missing' : 'phase-unfinished', {
    phase: from,
  });
  return { ...report, refused: 'gate', findings: [...(report.findings ?? []), unfinished] };
}
