import { isRefusal, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { hasPassed } from '../../workflows/gates/verdict.ts';
import { advance } from '../advance.ts';
import type { Context } from '../context.ts';
import { withDryGatherer } from '../dry-run.ts';
import { type FinishRequest, finishCommand, finishOf } from '../finish/record.ts';
import type { Gatherer } from '../gather.ts';
import { believedState } from '../load-change.ts';
import { findPlace, type Place } from '../place.ts';
import { planMoves } from '../plan-moves.ts';
import { proceed, type Report, refusalReport } from '../report.ts';
import { reportOn } from '../report-on.ts';
import { preflight } from './archive.ts';

interface ArchiveRequest {
  name: string | undefined;
  choose: string | undefined;
  expectedVersion: number | undefined;
  preflightHash: string | undefined;
  finish?: FinishRequest | undefined;
}

const objection = (state: ChangeState) => (hasPassed(state) ? null : message('archive-not-ready'));

/** What `next` does last, on its own. */
export async function requestArchive(
  context: Context,
  { name, choose, expectedVersion, preflightHash, finish }: ArchiveRequest,
): Promise<Report> {
  const impossible =
    finish && (await (await import('../finish/finish.ts')).refuseEarly(context.project, name, finish.way));
  if (impossible) return impossible;
  const archiveOnly = { preflightHash };
  const report = await advance(context, { name, input: { choose }, expectedVersion, objection, archiveOnly, finish });
  const { continuation: next, change } = report;
  if (!finish || !change || next?.action !== 'confirm-archive') return report;
  const commandArgs = ['comet', ...finishCommand(change.name, finish), '--choose', 'confirm'];
  const options = next.options?.map((option) => (option.id === 'confirm' ? { ...option, commandArgs } : option));
  return { ...report, continuation: { ...next, options } };
}

/** The same gates, with nothing written. */
export async function previewArchive(
  context: Context,
  name: string | undefined,
  finish?: FinishRequest,
): Promise<Report> {
  const { project } = context;
  const place = findPlace(project, name);
  if (isRefusal(place)) return refusalReport(place);
  const { state, doubt } = await believedState(project, place);
  if (!state || doubt)
    return { summary: message('refused'), ...doubt, continuation: proceed('restore-state', ['next', place.name]) };
  const report = place.retired
    ? reportOn(project, place, state)
    : await withDryGatherer(context, place, (facts) => preview(context, place, state, facts));
  const request = finish ?? finishOf(project.root, state)?.chosen;
  if (!request || report.refused || state.cancelled) return report;
  const { details, findings } = await (await import('../finish/finish.ts')).previewFinish(
    context,
    place,
    state,
    request,
  );
  const guard = report.data?.preflightHash ? ['--preflight-hash', String(report.data.preflightHash)] : [];
  return {
    ...report,
    findings,
    refused: findings.length ? 'gate' : undefined,
    details: [...(report.details ?? []), ...details],
    data: { ...report.data, ready: report.data?.ready !== false && !findings.length },
    continuation:
      state.question && !place.retired
        ? report.continuation
        : proceed('finish', [...finishCommand(place.name, request), ...guard]),
  };
}

async function preview(context: Context, place: Place, state: ChangeState, facts: Gatherer): Promise<Report> {
  const { project } = context;
  const now = new Date().toISOString();
  const plan = objection(state) ? null : await planMoves(place, state, facts, { now });
  if (!plan || plan.refused || !hasPassed(plan.state) || (plan.effect && plan.effect.kind !== 'archive')) {
    const findings = plan?.findings.length ? plan.findings : [message('archive-not-ready')];
    const report = reportOn(project, place, state, { findings, refused: plan?.refused ?? 'gate' });
    return { ...report, data: { ready: false }, continuation: proceed('continue', ['next', place.name]) };
  }
  const { hash, folder: archiveDir, revisions } = await preflight(context, place, plan.state, facts, now);
  const specs = revisions.map((revision) => revision.path);
  const notes = revisions.flatMap(({ note }) => note ?? []);
  const report = reportOn(project, place, state);
  return {
    ...report,
    details: [message('archive-preview', { folder: archiveDir, specs: specs.join(', ') || '-', hash }), ...notes],
    data: {
      ready: !plan.state.question,
      preflightHash: hash,
      archiveDir,
      specs,
      merged: revisions.flatMap(({ path, note }) => (note ? path : [])),
    },
    continuation: state.question
      ? report.continuation
      : proceed('archive', ['archive', place.name, '--preflight-hash', hash]),
  };
}
