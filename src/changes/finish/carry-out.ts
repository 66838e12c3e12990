import { abridge, type Finding, isRefusal, type Message, message, type Refusal, refuse } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { checkoutOf, currentBranch } from '../../store/branch.ts';
import { askGit, commitOf } from '../../store/refs.ts';
import { gitUnwritable } from '../../store/workspace.ts';
import type { Context } from '../context.ts';
import type { Change } from '../load-change.ts';
import { type Place, placeOf } from '../place.ts';
import { commitFiles, titleOf } from './commit.ts';
import { type OwnFiles, surveyFiles } from './files.ts';
import { merge, mergeObstacles } from './merge.ts';
import { openPullRequest } from './pull-request.ts';
import type { Finishing, FinishRequest } from './record.ts';
import { runAsUser } from './run.ts';
import { watchCommit } from './watch-commit.ts';

export const paramsOf = ({ name, branch, target, remote }: Finishing) => ({
  name,
  branch: branch ?? '',
  target: target ?? '',
  remote: remote ?? '',
});

export async function survey(
  context: Context,
  place: Place,
  state: ChangeState,
  record: Finishing,
): Promise<{ files?: OwnFiles; findings: Finding[]; edited?: string[] | undefined }> {
  const { root } = context.project;
  if ((await currentBranch(root)) !== record.branch)
    return { findings: [message('finish-off-branch', paramsOf(record))] };
  const unwritable = (await gitUnwritable(root))?.findings ?? [];
  if (unwritable.some(({ id }) => id !== 'git-read-only')) return { findings: unwritable };
  const files = await surveyFiles(context, place, state, record);
  const { findings: obstacles, edited } =
    record.chosen?.way === 'merge' ? await mergeObstacles(root, record, files) : { findings: [] };
  return { files, edited, findings: [...files.findings, ...obstacles, ...unwritable] };
}

/** Every step looks at what is already done, so that repeating the whole is the retry. */
export async function carryOut(
  context: Context,
  change: Change,
  record: Finishing & { chosen: FinishRequest },
): Promise<Message[] | Refusal> {
  const { project } = context;
  const { root } = project;
  const { state } = change;
  const { way, commitMessage } = record.chosen;
  const params = paramsOf(record);
  const { files, findings, edited = [] } = await survey(context, change, state, record);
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
    const failed = await merge(root, record, state, { stays, edited });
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
