import { type Finding, isRefusal, message, type Refusal } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import type { Input } from '../engine/workflow.ts';
import { timestamp } from '../guard/timestamp.ts';
import { exists } from '../store/files.ts';
import { acquire } from '../store/lock.ts';
import { CHECKING_OUT, isUnder } from '../store/paths.ts';
import { settleJournal } from '../store/project.ts';
import type { Isolation } from '../store/workspace.ts';
import type { Definition } from '../workflows/definition.ts';
import { commitChange, isSelected } from './commit-change.ts';
import type { Context } from './context.ts';
import { afterArchive } from './finish/after-archive.ts';
import { type FinishRequest, finishPointers, interruptedMerge, isIsolated } from './finish/record.ts';
import { type Gatherer, gatherer } from './gather.ts';
import { believedState, type Change, loadChange, versionConflict } from './load-change.ts';
import { findPlace, localFiles, lockOf, type Place } from './place.ts';
import { type Plan, planMoves } from './plan-moves.ts';
import { proceed, type Report, refusalReport } from './report.ts';
import { reportOn } from './report-on.ts';
import { withinWalks } from './within-walks.ts';

export interface Request {
  name: string | undefined;
  input: Omit<Input, 'now'>;
  expectedVersion?: number;
  /** A reason not to begin. It is asked under the change's lock. */
  objection?(state: ChangeState, workflow: Definition): Finding | null;
  /** Stops when the next phase begins. */
  onePhaseOnly?: boolean;
  /** Only archiving may be done, and only while the preflight hash is this one, if given. */
  archiveOnly?: { preflightHash: string | undefined };
  /** What to do with the branch once the change is archived. */
  finish?: FinishRequest;
}

/** Takes a change as far as the facts allow. */
export async function advance(context: Context, request: Request): Promise<Report> {
  const { project } = context;
  if (exists(project.root, CHECKING_OUT)) await (await import('../store/way-back.ts')).repairCheckout(project.root);
  const interrupted = interruptedMerge(project.root, request.name);
  const stuck = interrupted && (await (await import('./finish/merge.ts')).recoverMerge(project.root, interrupted));
  if (stuck) return refusalReport(stuck);
  const found = findPlace(project, request.name);
  if (isRefusal(found)) {
    const elsewhere = finishPointers(project, request.name);
    return refusalReport(elsewhere.length ? { ...found, findings: elsewhere } : found);
  }
  const release = await acquire(project.root, lockOf(found), () => exists(project.root, localFiles(found).work));
  if (!release) return running(context, found);
  try {
    return await drive(context, found, request);
  } finally {
    release();
  }
}

async function running({ project }: Context, place: Place): Promise<Report> {
  const { state } = await believedState(project, place);
  return {
    ...(state && reportOn(project, place, state)),
    summary: message('at-running', { name: place.name }),
    continuation: { ...proceed('wait', ['next', place.name]), disposition: 'running' },
  };
}

/** One command's way through a change. */
interface Run {
  context: Context;
  request: Request;
  facts: Gatherer;
  /** What there is to tell so far. */
  findings: Finding[];
  /** What the caller brought, as far as no gate has used it. */
  unspent: Request['input'];
  hasWritten: boolean;
  /** The state before the first move. */
  from?: ChangeState;
}

/** The change to go on with, null when it must be read again, or the report that ends the command. */
type Standing = Change | null | Report;

async function drive(context: Context, found: Place, request: Request): Promise<Report> {
  const facts = gatherer(context, found);
  const run: Run = { context, request, facts, findings: [], unspent: request.input, hasWritten: false };
  let standing: Standing = null;
  while (!standing || !('summary' in standing))
    standing = await (standing ? move(run, standing) : takeUp(run, found.name));
  return standing;
}

/** Reads the change afresh, and sees whether this command may go on with it. */
async function takeUp(run: Run, name: string): Promise<Standing> {
  const { context, request } = run;
  const { project } = context;
  // A finish follows no slow work, and may need the second walk for itself.
  if (run.facts.canConfirm() && !request.finish) run.facts.doubt();
  run.facts.forget();
  // Whoever held the lock may have archived it, or died doing so, and `cancel` does not wait for the lock.
  await settleJournal(project.root);
  const place = findPlace(project, name);
  if (isRefusal(place)) return refusalReport(place);
  const change = await believable(run, place);
  if (!change || 'summary' in change) return change;
  // Somebody may have paused or retired the change while its checks ran.
  if (change.state.status === 'done') return afterArchive(context, change, request.finish, run.unspent.choose);
  if (run.hasWritten) return change.state.paused ? reportOn(project, change, change.state) : change;
  const objection = objectionTo(change, request);
  return objection ? reportOn(project, change, change.state, objection) : change;
}

async function believable(run: Run, place: Place): Promise<Standing> {
  const { context, facts } = run;
  const loaded = await loadChange(context.project, place);
  if (!isRefusal(loaded) && (place.retired || loaded.origin === 'local')) return loaded;
  const { vetState } = await import('./resume/vet-state.ts');
  const vetted = await vetState(context, place, loaded, run.unspent.choose, { facts });
  if ('summary' in vetted) return vetted;
  if (vetted.chosen) run.unspent = {};
  return vetted.change;
}

/** Asks the gates, commits where they led, and does the work that they ask for. */
async function move(run: Run, before: Change): Promise<Standing> {
  const { context, request, facts, findings } = run;
  const { project } = context;
  run.from ??= before.state;
  if (exists(project.root, localFiles(before).unaccounted)) {
    const { absorbCheckWrites } = await import('./effects/check-writes.ts');
    const absorbed = await absorbCheckWrites({ context, facts, remark: (finding) => findings.push(finding) }, before);
    if (absorbed !== before) return absorbed;
  }
  const isManual = before.workflow.isManual?.(before.state, project) ?? false;
  const input = { ...run.unspent, now: timestamp(new Date()) };
  const resumed = { ...before.state, paused: false };
  const planned = await planMoves(before, resumed, facts, input, request.onePhaseOnly || isManual);
  const plan = await withinWalks(
    context,
    facts,
    before.state,
    request.archiveOnly ? archiveOrNothing(planned) : planned,
  );
  if (!plan) return before;
  const { effect } = plan;
  if (effect?.kind === 'archive') return archive(run, before, plan);

  const change = await record(run, before, plan);
  if (!change) return null;
  findings.push(...plan.findings);
  if (!effect) {
    if (run.hasWritten) await (await import('./hook/write-policy.ts')).writePolicy(project);
    const remarks = { ...plan, findings, awaitsGo: isManual && plan.isBetweenPhases, from: run.from };
    return reportOn(project, change, change.state, { ...remarks, ...strayChoice(plan, findings) });
  }
  run.unspent = effect.kind === 'delegate' ? { handoff: plan.input.handoff } : { verdict: plan.input.verdict };
  run.hasWritten = true;
  if (effect.kind === 'isolate') return isolate(context, change, effect.mode);
  return (await import('./effects/perform.ts')).perform(context, change, effect, facts, (finding) =>
    findings.push(finding),
  );
}

function archiveOrNothing(plan: Plan): Plan {
  if (plan.effect?.kind === 'archive') return plan;
  const why = message(plan.state.question?.id === 'confirm-archive' ? 'archive-needs-approval' : 'archive-not-ready');
  const findings = plan.findings.length ? plan.findings : [why];
  return { ...plan, effect: undefined, refused: plan.refused ?? 'gate', findings };
}

/** Commits the plan. Even one with no move resumes and selects the change, unless that is what conflicts. */
async function record(run: Run, change: Change, { state, events, writes, refused }: Plan): Promise<Change | null> {
  const { project } = run.context;
  const { paused } = change.state;
  const takesOver = (paused || !isSelected(project, change)) && refused !== 'conflict';
  if (!events.length && !takesOver) return change;
  const committed = await commitChange(project, change, {
    state,
    events: paused ? ['resumed', ...events] : events,
    writes,
    selects: true,
    expects: run.facts.reads,
  });
  if (committed) run.hasWritten = true;
  return committed;
}

async function archive({ context, request, facts, findings }: Run, change: Change, plan: Plan): Promise<Standing> {
  const { project } = context;
  const { archiveChange } = await import('./archive/archive.ts');
  // Noted first, so that no kill leaves an archived branch that nobody is asked about.
  if (isIsolated(plan.state)) await (await import('./finish/finish.ts')).expectFinish(project, change, plan.state);
  const archived = await archiveChange(context, change, plan, facts, request.archiveOnly?.preflightHash);
  if (isRefusal(archived)) return reportOn(project, change, change.state, archived);
  if (!archived) return null;
  await (await import('./hook/write-policy.ts')).writePolicy(project);
  const report = await afterArchive(context, archived, request.finish, undefined);
  return { ...report, findings: [...findings, ...plan.findings, ...(report.findings ?? [])] };
}

async function isolate(context: Context, change: Change, mode: Isolation): Promise<Standing> {
  const outside = Object.values(change.workflow.artifacts(change.folder, change.state)).filter(
    (path) => !isUnder(path, change.folder) && exists(context.project.root, path),
  );
  return (await import('./isolate.ts')).isolateChange(context, change, mode, outside);
}

function objectionTo({ state, workflow }: Change, { expectedVersion, objection }: Request): Refusal | null {
  const finding = objection?.(state, workflow);
  return versionConflict(state, expectedVersion) ?? (finding ? { refused: 'gate', findings: [finding] } : null);
}

/** A choice that no question offered is an error, unless it only repeats the answer that was last given. */
function strayChoice({ input: { choose }, state, refused }: Plan, findings: Finding[]): Refusal | null {
  if (choose === undefined || refused || (!state.question && state.approvals.at(-1)?.choice === choose)) return null;
  const options = state.question?.options.join(', ');
  return {
    refused: 'usage',
    findings: [
      ...findings,
      options ? message('choice-unknown', { choose, options }) : message('choice-unasked', { choose }),
    ],
  };
}
