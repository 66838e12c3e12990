import { digest } from '../../engine/digest.ts';
import { abridge, type Finding, isRefusal, type Message, message, type Refusal, refuse } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { checkoutOf, currentBranch } from '../../store/branch.ts';
import { appendRuntime } from '../../store/files.ts';
import { EVENTS } from '../../store/paths.ts';
import type { Project } from '../../store/project.ts';
import { askGit, commitOf } from '../../store/refs.ts';
import { gitUnwritable } from '../../store/workspace.ts';
import { approvalOf, askedAt, forgetAsked, noteAsked, unheard } from '../approval.ts';
import type { Context } from '../context.ts';
import { believedState, type Change } from '../load-change.ts';
import { findPlace, type Place, placeOf } from '../place.ts';
import type { Remarks, Report } from '../report.ts';
import { askFinish, reportOn } from '../report-on.ts';
import { commitFiles, titleOf } from './commit.ts';
import { type OwnFiles, surveyFiles, watchCommit } from './files.ts';
import { alteredByMerge, hasLanded, merge, mergeObstacles } from './merge.ts';
import { openPullRequest } from './pull-request.ts';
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
import { runAsUser } from './run.ts';

const paramsOf = ({ name, branch, target, remote }: Finishing) => ({
  name,
  branch: branch ?? '',
  target: target ?? '',
  remote: remote ?? '',
});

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

async function survey(
  context: Context,
  place: Place,
  state: ChangeState,
  record: Finishing,
): Promise<{ files?: OwnFiles; findings: Finding[] }> {
  const { root } = context.project;
  if ((await currentBranch(root)) !== record.branch)
    return { findings: [message('finish-off-branch', paramsOf(record))] };
  const unwritable = (await gitUnwritable(root))?.findings ?? [];
  if (unwritable.some(({ id }) => id !== 'git-read-only')) return { findings: unwritable };
  const files = await surveyFiles(context, place, state, record);
  const obstacles = record.chosen?.way === 'merge' ? await mergeObstacles(root, record, files) : [];
  return { files, findings: [...files.findings, ...obstacles, ...unwritable] };
}

/** Every step looks at what is already done, so that repeating the whole is the retry. */
async function carryOut(
  context: Context,
  change: Change,
  record: Finishing & { chosen: FinishRequest },
): Promise<Message[] | Refusal> {
  const { project } = context;
  const { root } = project;
  const { state } = change;
  const { way, commitMessage } = record.chosen;
  const params = paramsOf(record);
  const { files, findings } = await survey(context, change, state, record);
  // Keeping always ends the question, or a user who has gone on by hand could never be rid of it.
  if (way === 'keep' && (!files || files.findings.length))
    return [...findings, message('finished-uncommitted', params)];
  if (!files || findings.length) return refuse('gate', ...findings);

  const title = titleOf(state);
  if (files.pending.length) {
    const active = placeOf(project, change.workflow, change.name).folder;
    const isAsSurveyed = await watchCommit(root, files);
    const failed = await commitFiles(root, files.pending, active, commitMessage ?? title);
    if (failed) return failed;
    const after = (await isAsSurveyed())
      ? { pending: [], findings: [] }
      : await surveyFiles(context, change, state, record);
    const missed = after.pending.filter((file) => files.verified.has(file));
    if (after.findings.length) return refuse('gate', message('finish-hook-rewrote'), ...after.findings);
    if (missed.length)
      return refuse(
        'gate',
        message('finish-hook-rewrote'),
        message('finish-drifted', { ...params, paths: abridge(missed) }),
      );
  }
  const left = files.others.length ? [message('finish-left', { paths: abridge(files.others) })] : [];
  if (way === 'keep') return [message('finished-keep', params), ...left];

  if (way === 'merge') {
    const top = checkoutOf(root) ?? root;
    const stays = state.workspace.isolation === 'worktree' && (await isLinkedWorktree(root));
    const failed = await merge(root, record, state, stays);
    const tidy = stays && !left.length ? [message('finish-tidy', { ...params, folder: top })] : [];
    return failed ?? [message('finished-merge', params), ...left, ...tidy];
  }

  const ref = `refs/heads/${params.branch}`;
  const tip = (await commitOf(root, ref)) ?? '';
  const tracks = (await askGit(root, 'config', '--get', `branch.${params.branch}.merge`)) ? [] : ['-u'];
  const pushed = await runAsUser(root, ['git', 'push', ...tracks, '--', params.remote, `${ref}:${ref}`]);
  if (isRefusal(pushed)) return pushed;
  if (way === 'push') return [message('finished-push', params), ...left];
  const url = await openPullRequest(project, state, { ...params, title, tip });
  return isRefusal(url) ? url : [message('finished-pull-request', { url }), ...left];
}

async function isLinkedWorktree(root: string): Promise<boolean> {
  const folders = await askGit(root, 'rev-parse', '--path-format=absolute', '--git-dir', '--git-common-dir');
  return new Set(folders?.split('\n')).size > 1;
}
