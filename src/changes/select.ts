import fs from 'node:fs';
import { digest } from '../engine/digest.ts';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import type { Approval } from '../engine/state.ts';
import { confined, exists, readFile, signature } from '../store/files.ts';
import { SELECTION } from '../store/paths.ts';
import type { Project } from '../store/project.ts';
import { selectionWrite } from '../store/selection.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Target } from './amend-change.ts';
import { confirmationOf } from './approval.ts';
import { isSelected } from './commit-change.ts';
import type { Context } from './context.ts';
import { writePolicy } from './hook/write-policy.ts';
import { believedState, versionConflict } from './load-change.ts';
import { activePlaces, findPlace, governingPlace, type Place } from './place.ts';
import type { Report } from './report.ts';
import { changeStatus } from './status.ts';

type Request = Target & { choose: string | undefined };

export function currentChange(project: Project): Report | Refusal {
  const active = activePlaces(project);
  const place = governingPlace(project, active);
  if (!place) return { summary: message('selection-none', { count: active.length }), data: { current: null } };
  const current = { name: place.name, workflow: place.workflow.id, selected: isSelected(project, place) };
  return { summary: message('bare', { text: place.name }), data: { current } };
}

export async function selectChange(context: Context, request: Request): Promise<Report | Refusal> {
  const { project } = context;
  for (;;) {
    const expects = new Map([[SELECTION, readFile(project.root, SELECTION)]]);
    const place = findPlace(project, request.name);
    if (isRefusal(place)) return place;
    if (place.retired) return refuse('gate', message('change-closed'));
    const { state } = await believedState(project, place);
    const conflict = state && versionConflict(state, request.expectedVersion);
    if (conflict) return conflict;

    const active = activePlaces(project);
    const governing = governingPlace(project, active);
    // While none governs, source is closed for the sake of all, and a change with no guard of its own would open it.
    const displaced = governing ? [governing] : state?.paused || state?.status === 'done' ? active : [];
    const others = displaced.filter(({ folder }) => folder !== place.folder);
    const approval = await approvalToLift(context, others, ['select', place.name], request.choose);
    if (approval && 'summary' in approval) return approval;
    const writes = [await selectionWrite(project.root, { workflow: place.workflow.id, change: place.name })];
    if (!(await record(project, { expects, writes }, { change: place.name, event: 'selected', approval }))) continue;
    return changeStatus(project, place.name, false);
  }
}

export async function clearSelection(context: Context, request: Request): Promise<Report | Refusal> {
  const { project } = context;
  if (exists(project.root, SELECTION)) {
    const active = activePlaces(project);
    const governing = governingPlace(project, active);
    const state = governing && (await believedState(project, governing)).state;
    const conflict = state && versionConflict(state, request.expectedVersion);
    if (conflict) return conflict;
    const approval = await approvalToLift(context, governing ? [governing] : [], ['clear-selection'], request.choose);
    if (approval && 'summary' in approval) return approval;
    fs.rmSync(confined(project.root, SELECTION), { force: true });
    await record(project, {}, { change: governing?.name, event: 'selection-cleared', approval });
  }
  return { summary: message('selection-cleared'), data: { cleared: true } };
}

/** The state version of each change that is neither paused nor done, by name. */
export async function versionsUnderWay(project: Project, places: Place[]): Promise<Record<string, number | null>> {
  const versions: Record<string, number | null> = {};
  for (const place of places) {
    const { state } = await believedState(project, place);
    if (!state?.paused && state?.status !== 'done') versions[place.name] = state?.state_version ?? null;
  }
  return versions;
}

/** Taking the guard from a change that is under way is the user's decision. Null when none of these is under way. */
async function approvalToLift(
  context: Context,
  places: Place[],
  command: string[],
  choose: string | undefined,
): Promise<Approval | Report | null> {
  const { project } = context;
  const guarded = await versionsUnderWay(project, places);
  const names = Object.keys(guarded).join(', ');
  if (!names) return null;
  const question = 'confirm-selection';
  const subject = digest([command, guarded, signature(project.root, SELECTION)]);
  const answer = confirmationOf(context, { question, subject }, { choose, command: ['state', ...command] });
  return 'continuation' in answer ? { summary: message('selection-guarded', { names }), ...answer } : answer;
}

async function record(project: Project, transaction: Transaction, event: object): Promise<boolean> {
  const { transact } = await import('../store/transaction.ts');
  const done = await transact(project.root, { ...transaction, events: [{ at: new Date().toISOString(), ...event }] });
  if (done) await writePolicy(project);
  return done;
}
