import { digest } from '../../engine/digest.ts';
import { abridge, type Finding, isRefusal, type Message, message, refuse } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { appendRuntime } from '../../store/files.ts';
import { EVENTS } from '../../store/paths.ts';
import type { Project } from '../../store/project.ts';
import { approvalOf, askedAt, forgetAsked, noteAsked, unheard } from '../approval.ts';
import type { Context } from '../context.ts';
import { believedState, type Change } from '../load-change.ts';
import { findPlace, type Place } from '../place.ts';
import type { Remarks, Report } from '../report.ts';
import { askFinish, reportOn } from '../report-on.ts';
import { carryOut, paramsOf, survey } from './carry-out.ts';
import { alteredByMerge, hasLanded } from './merge.ts';
import {
  archivingOf,
  type Finishing,
  type FinishRequest,
  finishOf,
  isIsolated,
  WAYS,
  type Way,
  writeFinishing,
} from './record.ts';
import { findRoute } from './route.ts';

/** The finish as it stands, with its route found afresh. */
async function standing(project: Project, { name, runtime }: Place, state: ChangeState) {
  const { route, closed } = await findRoute(project, state);
  const record: Finishing = { ...finishOf(project.root, state), ...route, name, runtime, of: archivingOf(state) };
  return { record, closed };
}

/** Notes that the archiving about to be committed leaves a finish open. */
export async function expectFinish(project: Project, place: Place, state: ChangeState): Promise<void> {
  const { record } = await standing(project, place, { ...state, state_version: state.state_version + 1 });
  writeFinishing(project.root, record);
}

/** A way that is closed is refused before anything is archived. */
export async function refuseEarly(project: Project, name: string | undefined, way: Way): Promise<Report | null> {
  const place = findPlace(project, name);
  if (isRefusal(place) || place.retired) return null;
  const { state } = await believedState(project, place);
  const closed = state && (await findRoute(project, state)).closed[way];
  return closed ? reportOn(project, place, state, refuse('gate', closed)) : null;
}

/** What a finish would do, and what stands in its way. */
export async function previewFinish(
  context: Context,
  place: Place,
  state: ChangeState,
  request: FinishRequest,
): Promise<{ details: Message[]; findings: Finding[] }> {
  const { project } = context;
  const { way } = request;
  const { record, closed } = await standing(project, place, state);
  if (closed[way]) return { details: [], findings: [closed[way]] };
  if (way === 'keep' && !isIsolated(state)) return { details: [], findings: [] };
  if (way === 'merge' && place.retired && (await hasLanded(project.root, record, place)))
    return { details: [message('finished-merge', paramsOf(record))], findings: [] };
  const { files, findings } = await survey(context, place, state, { ...record, chosen: { ...request, subject: '' } });
  const details = [
    ...(files?.pending.length ? [message('finish-would-commit', { paths: abridge(files.pending, 40) })] : []),
    message(`finish-would-${way}`, paramsOf(record)),
    ...(way === 'pull-request' && record.command ? [message('finish-command', { command: record.command })] : []),
  ];
  return { details, findings };
}

/** Asks how an archived change is to be finished, finishes it, or takes up a finish that failed. */
export async function finishChange(
  context: Context,
  change: Change,
  asked: FinishRequest | undefined,
  choose: string | undefined,
): Promise<Report> {
  const { project } = context;
  const { root } = project;
  const { state, name } = change;
  const report = (remarks?: Remarks): Report => reportOn(project, change, state, remarks);
  const before = finishOf(root, state);
  const named = asked ?? WAYS.flatMap((way) => (way === choose ? { way } : []))[0];
  // Only keeping is worth repeating: it may have had to leave the commit out.
  if (before?.outcome && (!named || (named.way === before.chosen?.way && named.way !== 'keep'))) return report();

  const { record, closed } = await standing(project, change, state);
  const request: FinishRequest | undefined = named ?? record.chosen;
  const close = (open: Finishing, outcome: Message[]): Report => {
    writeFinishing(root, { ...open, merging: undefined, outcome });
    return report();
  };
  if (request?.way === 'keep' && !isIsolated(state)) return before ? close(record, []) : report();
  if (isIsolated(state) && (request?.way ?? 'merge') === 'merge' && (await hasLanded(root, record, change))) {
    const altered = await alteredByMerge(root, record, state);
    return altered ? report(altered) : close(record, [message('finished-merge', paramsOf(record))]);
  }

  const { branch, target, remote, command } = record;
  const about = { question: `finish ${name}`, subject: digest([record.of, branch, target, remote, command]) };
  const question = (remarks?: Remarks): Report => {
    if (before && !before.outcome) writeFinishing(root, record);
    noteAsked(context, about);
    return { ...report(remarks), continuation: askFinish(name, record, named) };
  };
  if (!request) {
    const isStray = choose !== undefined && choose !== state.approvals.at(-1)?.choice;
    const options = record.ways.join(', ');
    return question(isStray ? refuse('usage', message('choice-unknown', { choose, options })) : {});
  }
  const { way } = request;
  if (closed[way]) return (before && !before.outcome ? question : report)(refuse('gate', closed[way]));

  const earlier = record.chosen?.way === way && record.chosen.subject === about.subject ? record.chosen : undefined;
  if (!earlier && way === 'pull-request' && command && !askedAt(root, about)) return question();
  const approval = earlier ? null : approvalOf(context, about, way);
  if (!earlier && !approval) return question(unheard(way));
  const chosen = {
    way,
    subject: about.subject,
    commitMessage: request.commitMessage ?? record.chosen?.commitMessage,
    mergeMessage: request.mergeMessage ?? earlier?.mergeMessage,
  };
  const begun = writeFinishing(root, { ...record, chosen, outcome: undefined });
  if (approval) {
    forgetAsked(context, about);
    appendRuntime(root, EVENTS, { at: approval.at, change: name, event: 'finish-chosen', approval });
  }

  const ended = context.progress(message('finish-working', { name }), undefined);
  const outcome = await carryOut(context, change, { ...begun, chosen }).finally(ended);
  if (!isRefusal(outcome)) return close(begun, outcome);
  const failed = report(outcome);
  const instructions = [message('finish-retry', { name })];
  return {
    ...failed,
    continuation: failed.continuation && { ...failed.continuation, disposition: 'blocked', instructions },
  };
}
