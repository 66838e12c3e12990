import { type Finding, isRefusal, message, type Refusal } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import type { Input } from '../engine/workflow.ts';
import { exists } from '../store/files.ts';
import { acquire } from '../store/lock.ts';
import { settleJournal } from '../store/project.ts';
import type { Definition } from '../workflows/definition.ts';
import { commitChange, isSelected } from './commit-change.ts';
import type { Context } from './context.ts';
import {
  dropOutdatedFinish,
  type FinishRequest,
  finishOf,
  finishPointers,
  interruptedMerge,
  isIsolated,
} from './finish/record.ts';
import { gatherer } from './gather.ts';
import { believedState, type Change, loadChange, versionConflict } from './load-change.ts';
import { findPlace, localFiles, type Place } from './place.ts';
import { type Plan, planMoves } from './plan-moves.ts';
import { proceed, type Remarks, type Report, refusalReport, reportOn } from './report.ts';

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
  const interrupted = interruptedMerge(project.root, request.name);
  const stuck = interrupted && (await (await import('./finish/merge.ts')).recoverMerge(project.root, interrupted));
  if (stuck) return refusalReport(stuck);
  const found = findPlace(project, request.name);
  if (isRefusal(found)) {
    const elsewhere = finishPointers(project, request.name);
    return refusalReport(elsewhere.length ? { ...found, findings: elsewhere } : found);
  }
  const lock = `${found.workflow.id}-${found.name}`;
  const release = await acquire(project.root, lock, () => exists(project.root, localFiles(found).work));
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

async function drive(context: Context, found: Place, request: Request): Promise<Report> {
  const { project } = context;
  const facts = gatherer(context, found);
  const findings: Finding[] = [];
  let unspent = request.input;
  let written = false;
  let change: Change | null = null;
  let from: ChangeState | undefined;

  for (;;) {
    if (!change) {
      facts.forget();
      // Whoever held the lock may have archived it, or died doing so, and `cancel` does not wait for the lock.
      await settleJournal(project.root);
      const place = findPlace(project, found.name);
      if (isRefusal(place)) return refusalReport(place);
      const loaded = await loadChange(project, place);
      if (isRefusal(loaded) || (!place.retired && loaded.origin !== 'local')) {
        const vetted = await (await import('./resume/vet-state.ts')).vetState(context, place, loaded, unspent.choose, {
          facts,
        });
        if ('summary' in vetted) return vetted;
        if (vetted.chosen) unspent = {};
        change = vetted.change;
        if (!change) continue;
      } else change = loaded;
      // Somebody may have paused or retired the change while its checks ran.
      if (change.state.status === 'done') return afterArchive(context, change, request.finish, unspent.choose);
      if (written && change.state.paused) return reportOn(project, change, change.state);
      const objection = written ? null : objectionTo(change, request);
      if (objection) return reportOn(project, change, change.state, objection);
    }

    from ??= change.state;
    const isManual = change.workflow.isManual?.(change.state, project) ?? false;
    const input = { ...unspent, now: new Date().toISOString() };
    const plan = await planMoves(
      change,
      { ...change.state, paused: false },
      facts,
      input,
      request.onePhaseOnly || isManual,
    );
    if (plan.effect?.kind !== 'run-verifier' && exists(project.root, localFiles(change).unaccounted)) {
      const { absorbCheckWrites } = await import('./check-writes.ts');
      change = await absorbCheckWrites({ context, facts, remark: (finding) => findings.push(finding) }, change);
      continue;
    }
    if (request.archiveOnly && plan.effect?.kind !== 'archive') {
      Object.assign(plan, { effect: undefined, refused: plan.refused ?? 'gate' });
      const isAsking = plan.state.question?.id === 'confirm-archive';
      if (!plan.findings.length) plan.findings.push(message(isAsking ? 'archive-needs-approval' : 'archive-not-ready'));
    }

    if (plan.effect?.kind === 'archive') {
      const { archiveChange } = await import('./archive.ts');
      // Noted first, so that no kill leaves an archived branch that nobody is asked about.
      if (isIsolated(plan.state)) await (await import('./finish/finish.ts')).expectFinish(project, change, plan.state);
      const archived = await archiveChange(context, change, plan, facts, request.archiveOnly?.preflightHash);
      if (isRefusal(archived)) return reportOn(project, change, change.state, archived);
      change = archived;
      if (!change) continue;
      await (await import('./write-policy.ts')).writePolicy(project);
      const report = await afterArchive(context, change, request.finish, undefined);
      return { ...report, findings: [...findings, ...plan.findings, ...(report.findings ?? [])] };
    }

    const takesOver = (change.state.paused || !isSelected(project, change)) && plan.refused !== 'conflict';
    if (plan.events.length || takesOver) {
      const events = change.state.paused ? ['resumed', ...plan.events] : plan.events;
      change = await commitChange(project, change, {
        state: plan.state,
        events,
        writes: plan.writes,
        selects: true,
        expects: facts.reads,
      });
      if (!change) continue;
      written = true;
    }
    findings.push(...plan.findings);
    if (!plan.effect) {
      const awaitsGo = isManual && plan.isBetweenPhases;
      return conclude(context, change, { ...plan, findings, awaitsGo, from, ...strayChoice(plan, findings) }, written);
    }

    unspent = plan.effect.kind === 'delegate' ? { handoff: plan.input.handoff } : { verdict: plan.input.verdict };
    written = true;
    if (plan.effect.kind === 'isolate') {
      const { isolateChange } = await import('./isolate.ts');
      const outside = Object.values(change.workflow.artifacts(change.folder, change.state)).filter(
        (path) => !path.startsWith(`${found.folder}/`) && exists(project.root, path),
      );
      const isolated: Change | Report = await isolateChange(context, change, plan.effect.mode, outside);
      if ('summary' in isolated) return isolated;
      change = isolated;
      continue;
    }
    const { perform } = await import('./perform.ts');
    change = await perform(context, change, plan.effect, facts, (finding) => findings.push(finding));
  }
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

async function afterArchive(
  context: Context,
  change: Change,
  request: FinishRequest | undefined,
  choose: string | undefined,
): Promise<Report> {
  const { project } = context;
  dropOutdatedFinish(project.root, change.state);
  return change.retired && !change.state.cancelled && (request || finishOf(project.root, change.state))
    ? (await import('./finish/finish.ts')).finishChange(context, change, request, choose)
    : reportOn(project, change, change.state);
}

async function conclude({ project }: Context, change: Change, remarks: Remarks, written: boolean): Promise<Report> {
  if (written) await (await import('./write-policy.ts')).writePolicy(project);
  return reportOn(project, change, change.state, remarks);
}
