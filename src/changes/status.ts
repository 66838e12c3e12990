import { abridge, type Finding, isRefusal, type Message, message } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import { platformsNamed, trustStep } from '../hosts/platforms.ts';
import { currentBranch } from '../store/branch.ts';
import { exists, listFolder, readRuntime } from '../store/files.ts';
import { OWNED } from '../store/paths.ts';
import type { Project } from '../store/project.ts';
import { classicLayout } from '../workflows/classic/files.ts';
import { offBranch } from '../workflows/gates/branch.ts';
import { WORKFLOWS } from '../workflows/registry.ts';
import { finishPointers } from './finish/record.ts';
import { isUnrecorded, listedChange, listedLine, type Standing } from './listed-change.ts';
import { believedState, blankState } from './load-change.ts';
import { type Overlap, overlapsOf } from './overlaps.ts';
import {
  activePlaces,
  findPlace,
  governingPlace,
  localFiles,
  openPlaces,
  type Place,
  worktreePointers,
} from './place.ts';
import { proceed, type Report, refusalReport } from './report.ts';
import { itemLines, reportOn } from './report-on.ts';

/** Installed is not active: trust rules and a start in a subfolder switch hooks off without a word. */
function hookUnseen({ root }: Project, place: Place): Finding[] {
  if (exists(root, localFiles(place).hookSeen)) return [];
  const installed = readRuntime<{ platforms?: string[] }>(root, OWNED)?.platforms ?? [];
  return [message('hook-unseen'), ...platformsNamed(installed).map(trustStep)];
}

/** The step reads as if nothing were done yet, and seeing what is would take a walk of the tree. */
function underWay({ delegation }: ChangeState, action: string | undefined): Message[] {
  if (action === 'delegate') return delegation?.direct ? [message('tasks-under-way')] : [];
  return action === 'builder-handoff' || action === 'repair' ? [message('work-under-way')] : [];
}

async function stepOf(project: Project, place: Place, { state, doubt }: Standing, details: boolean): Promise<Report> {
  if (!state || doubt) {
    const remedy = ['next', place.name];
    const known = state && reportOn(project, place, state, { remedy });
    return {
      continuation: proceed('restore-state', remedy),
      ...known,
      summary: message('at-doubted', { name: place.name }),
      ...doubt,
    };
  }
  const isIdle = state.status === 'done' || state.paused;
  const away = !isIdle && state.workspace.change_branch ? offBranch(state, await currentBranch(project.root)) : null;
  const step = reportOn(project, place, state, away ?? {});
  const report = {
    ...step,
    findings: isIdle ? [] : (away?.findings ?? hookUnseen(project, place)),
    details: step.details ?? underWay(state, step.continuation?.action),
  };
  if (!details) return report;
  const shown = state.question && !state.confirmed ? [] : itemLines(state.acceptance);
  const checks = state.checks.map(({ id, run, status }) => message('check-ran', { id, run, status }));
  const { verification, history, approvals, builder_handoff } = state;
  const data = { checks: state.checks, verification, scope: builder_handoff?.scope, history, approvals };
  return { ...report, acceptance: state.acceptance, details: [...shown, ...checks], data };
}

/** OpenSpec changes that Comet has no state for. */
export function unmanagedChanges({ root, config }: Project, active: Place[]) {
  const { changes } = classicLayout(config);
  const isUnmanaged = (folder: string): boolean =>
    !active.some((place) => place.folder === folder) &&
    ['proposal.md', '.openspec.yaml', 'specs'].some((file) => exists(root, `${folder}/${file}`));
  const folders = listFolder(root, changes).filter(({ name }) => isUnmanaged(`${changes}/${name}`));
  return folders.map(({ name }) => ({
    name,
    path: `${changes}/${name}`,
    phase: null,
    status: 'unmanaged',
    archived: false,
  }));
}

async function standings(project: Project, places: Place[]): Promise<(Standing & { place: Place })[]> {
  const rows = [];
  for (const place of places) rows.push({ place, ...(await believedState(project, place)) });
  return rows;
}

const overlapLine = ({ capability, changes }: Overlap): Message =>
  message('spec-overlap', { capability, changes: abridge(changes) });

/** One change's current step in full, for an agent that remembers nothing. */
export async function changeStatus(project: Project, name: string, details: boolean): Promise<Report> {
  const place = findPlace(project, name);
  if (isRefusal(place)) return refusalReport(place);
  const standing = await believedState(project, place);
  const step = await stepOf(project, place, standing, details);
  if (place.workflow.fromDocuments && isUnrecorded(place, standing.state)) {
    const site = { project, folder: place.folder, state: blankState(project, place) };
    const { node, ...surveyed } = await place.workflow.fromDocuments.survey(site);
    return { ...step, ...surveyed, data: { documentsReach: node } };
  }
  const rows = await standings(project, place.retired ? [] : activePlaces(project));
  const overlaps = overlapsOf(project, rows).filter(({ changes }) => changes.includes(name));
  if (!overlaps.length) return step;
  return {
    ...step,
    details: [...overlaps.map(overlapLine), ...(step.details ?? [])],
    data: { ...step.data, overlaps },
  };
}

/** Every change, and the step of the one that governs. A broken change is listed as broken and hides no other. */
export async function projectStatus(
  project: Project,
  options: { details: boolean; history: boolean },
): Promise<Report> {
  const { active, dormant } = openPlaces(project);
  const governing = governingPlace(project, active);
  const open = [...active, ...dormant];
  const rows = await standings(project, open);
  const history = options.history ? await (await import('./history.ts')).retiredStandings(project) : [];
  const overlaps = overlapsOf(project, rows);

  const entries = [...rows, ...history].map((row) => listedChange(project, row, row.place === governing));
  const own = rows.find(({ place }) => place === governing);
  const step = own && (await stepOf(project, own.place, own, options.details));
  const unmanaged = unmanagedChanges(project, active);
  const others = entries.filter(({ selected }) => !selected);
  const suggested = active[0] ? proceed('select', ['next', active[0].name]) : proceed('new', ['new', '<name>']);
  return {
    summary: message(active.length ? 'status-several' : 'status-none', { count: active.length }),
    continuation: suggested,
    ...step,
    refused: undefined,
    details: [
      ...others.map((entry) => listedLine(project, entry)),
      ...worktreePointers(project),
      ...finishPointers(project),
      ...overlaps.map(overlapLine),
      ...unmanaged.map(({ name }) => message('status-unmanaged', { name })),
      ...(step?.details ?? []),
    ],
    data: {
      ...step?.data,
      defaultEntry: project.config.default_workflow,
      workflows: Object.fromEntries(
        WORKFLOWS.map(({ id }) => [id, { changes: entries.filter(({ workflow }) => workflow === id) }]),
      ),
      unmanagedOpenSpec: unmanaged,
      ...(overlaps.length > 0 && { overlaps }),
    },
  };
}
