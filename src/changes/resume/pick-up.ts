import { digest } from '../../engine/digest.ts';
import { message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { returnTo, withApproval, withWorkspace } from '../../engine/transitions.ts';
import { sourceRuleOf } from '../../engine/workflow.ts';
import { underAnyRoot } from '../../evidence/base.ts';
import { currentBranch } from '../../store/branch.ts';
import { tryGit } from '../../store/git.ts';
import type { Project } from '../../store/project.ts';
import { transact } from '../../store/transaction.ts';
import { approvalOf, noteAsked, unheard } from '../approval.ts';
import { commitChange } from '../commit-change.ts';
import type { Context } from '../context.ts';
import { type Gatherer, gatherer } from '../gather.ts';
import { writePolicy } from '../hook/write-policy.ts';
import { type Change, type LocalCopy, localCopyWrite } from '../load-change.ts';
import { ask, proceed, type Report } from '../report.ts';
import { reportOn } from '../report-on.ts';
import { differencesHere } from './compare-place.ts';
import { isWrittenHere } from './doubt-state.ts';

const QUESTION = 'confirm-resume';
const [GO_ON, STOP] = ['continue-here', 'stop'];

export interface Circumstances {
  rebinds?: boolean;
  /** The command's own, so that one snapshot serves both. */
  facts?: Gatherer;
}

/**
 * Takes up a believable state that was written elsewhere: without a word when this checkout is as it records,
 * and otherwise only when the user says so. The change is null when it must be read again.
 */
export async function pickUp(
  context: Context,
  loaded: Change,
  local: LocalCopy | null,
  choose: string | undefined,
  { rebinds = false, facts = gatherer(context, loaded) }: Circumstances,
): Promise<{ change: Change | null; chosen: boolean } | Report> {
  const { project } = context;
  if (isWrittenHere(loaded, local)) return { change: loaded, chosen: false };
  const change = loaded.origin === 'imported' ? await carriedOver(project, loaded) : loaded;
  // Rebinding puts the question of the branch itself.
  const excused = rebinds && change.state.workspace.change_branch && 'resume-branch-differs';
  const differences = (await differencesHere(project, change, facts)).filter(({ id }) => id !== excused);
  if (!differences.length) {
    // Another tool's state becomes this machine's with the first commit, which also keeps the original.
    if (change.origin === 'imported') return { change, chosen: false };
    if (!(await keepLocalCopy(project, change))) return { change: null, chosen: false };
    await writePolicy(project);
    return { change: { ...change, origin: 'local' }, chosen: false };
  }

  const { name, state } = change;
  const about = { question: QUESTION, subject: digest([change.text, change.companion, differences]) };
  const approval = choose === GO_ON && approvalOf(context, about, choose);
  if (approval) {
    const resumed = withApproval(await settledHere(project, change, facts), approval);
    const committed = await commitChange(project, change, { state: resumed, events: ['resumed-here'] });
    await writePolicy(project);
    return { change: committed, chosen: true };
  }
  noteAsked(context, about);
  const report = reportOn(project, change, { ...state, status: choose === STOP ? 'blocked' : 'await-user' });
  const paused = { ...report, summary: message('at-elsewhere', { name }), acceptance: undefined };
  if (choose === STOP) {
    const step = proceed('fetch-or-switch', ['next', name], [message('resume-stopped')]);
    return { ...paused, findings: differences, continuation: { ...step, disposition: 'blocked' } };
  }
  const { refused, findings = [] } = unheard(choose);
  const remarks = choose && choose !== GO_ON ? [message('approval-unseen')] : findings;
  return {
    ...paused,
    refused,
    findings: [...differences, ...remarks],
    continuation: ask(QUESTION, [], [GO_ON, STOP], ['next', name]),
  };
}

/** Makes the state this machine's as it is, with no new version. False when the file has changed meanwhile. */
export function keepLocalCopy({ root }: Project, change: Change): Promise<boolean> {
  return transact(root, { expects: new Map([[change.statePath, change.text]]), writes: [localCopyWrite(change)] });
}

/** A bound change follows the user to this branch, and work that is not the handed-off work is built and judged again. */
async function settledHere({ root }: Project, change: Change, facts: Gatherer): Promise<ChangeState> {
  const { state } = change;
  const bound = withWorkspace(state, { change_branch: state.workspace.change_branch && (await currentBranch(root)) });
  const building = state.builder_handoff && sourceRuleOf(change.workflow, state)?.reopens;
  const isStale = building && state.builder_handoff?.fingerprint !== (await facts.fact('tree', state)).fingerprint;
  return isStale ? returnTo(bound, building) : bound;
}

/** Another tool's results do not count here. Its commits do, so the scope begins before them. */
async function carriedOver({ root }: Project, change: Change): Promise<Change> {
  const { state } = change;
  if (state.status === 'done') return change;
  const acceptance = state.acceptance.map((item) => ({ ...item, result: 'pending' as const, reason: null }));
  const base = state.workspace.base ?? (await commitBeforeFolder(root, change.folder));
  return { ...change, state: withWorkspace({ ...state, acceptance }, { base }) };
}

export async function commitBeforeFolder(root: string, folder: string): Promise<string | null> {
  const query = ['log', '--no-renames', '--diff-filter=A', '--format=%H %P', 'HEAD', '--', underAnyRoot(folder)];
  const { stdout } = await tryGit({ cwd: root }, query);
  return stdout.trim().split('\n').at(-1)?.split(' ')[1] ?? null;
}
