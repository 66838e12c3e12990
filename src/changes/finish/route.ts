import { type Finding, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { currentBranch } from '../../store/branch.ts';
import type { Project } from '../../store/project.ts';
import { commitOf, defaultBranchOf, remoteOf } from '../../store/refs.ts';
import { configuredCommand, hasGh } from './pull-request.ts';
import { isIsolated, type Route, WAYS, type Way } from './record.ts';

/** Where the work can go, and for each way that is closed, why. */
export async function findRoute(
  project: Project,
  state: ChangeState,
): Promise<{ route: Route; closed: Partial<Record<Way, Finding | false>> }> {
  const { root } = project;
  const { change_branch, target_branch } = state.workspace;
  const isolated = isIsolated(state);
  const branch = isolated ? change_branch : await currentBranch(root);
  const remote = branch && (await remoteOf(root, branch));
  const target = (isolated && target_branch) || (remote && (await defaultBranchOf(root, remote)));
  const argv = configuredCommand(project);
  const params = { branch: branch ?? 'HEAD', target: target ?? '-' };

  const push = !remote && message(branch ? 'finish-no-remote' : 'finish-no-branch');
  const closed = {
    merge: isolated
      ? !(target && (await commitOf(root, `refs/heads/${target}`))) && message('finish-no-target', params)
      : message('finish-not-isolated'),
    push,
    'pull-request':
      push ||
      ((!target || target === branch) && message('finish-no-base', params)) ||
      (!argv && !(await hasGh(root)) && message('finish-no-gh')),
    keep: false as const,
  };
  const command = argv?.map((arg) => (/^[\w./:=-]+$/.test(arg) ? arg : JSON.stringify(arg))).join(' ') ?? null;
  return { route: { ways: WAYS.filter((way) => !closed[way]), branch, target, remote, command }, closed };
}
