import path from 'node:path';
import type { Language } from '../../content/index.ts';
import { digest } from '../engine/digest.ts';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import { type ChangeState, initialState } from '../engine/state.ts';
import { withWorkspace } from '../engine/transitions.ts';
import { markOf } from '../evidence/implementation.ts';
import { exists, realPath } from '../store/files.ts';
import type { Project } from '../store/project.ts';
import { commitOf } from '../store/refs.ts';
import type { Naming } from '../store/workspace.ts';
import type { Definition, Subject } from '../workflows/definition.ts';
import { withStart } from '../workflows/gates/phase-start.ts';
import { protocolNamed } from '../workflows/protocol/find.ts';
import { protocolNames } from '../workflows/protocol/names.ts';
import { WORKFLOWS } from '../workflows/registry.ts';
import { specHashes } from '../workflows/spec-files.ts';
import { commitChange } from './commit-change.ts';
import type { Context } from './context.ts';
import { gatherer } from './gather.ts';
import { writePolicy } from './hook/write-policy.ts';
import { type Change, readCompanion } from './load-change.ts';
import { nameRefusal, openPlaces, placeOf, worktreeOf } from './place.ts';
import { proceed, type Report, refusalReport } from './report.ts';
import { reportOn } from './report-on.ts';
import { claimReport, type Unreported, unreportedChange, unreportedWrite } from './unreported.ts';

interface Wishes extends Subject {
  language?: Language;
  /** A ref. What the branch has committed since it parted from that is the change's work too. */
  since?: string;
  naming?: Naming;
  /** A protocol's name or path, which takes the workflow's place. */
  protocol?: string;
  /** A workflow that the caller has made. */
  found?: Definition;
}

interface Order extends Pick<Unreported, 'request'> {
  name: string;
  workflow: Definition;
  /** As it was asked for, which may be by a preset's name. */
  workflowId: string;
  wishes: Wishes;
}

export async function createChange(
  context: Context,
  name: string,
  workflowId = context.project.config.default_workflow,
  workspace: Partial<ChangeState['workspace']> = {},
  wishes: Wishes = {},
): Promise<Report> {
  const { project } = context;
  const invalid = nameRefusal(name);
  if (invalid) return refusalReport(invalid);
  const workflow = wishes.found ?? (await workflowFor(project, name, workflowId, wishes.protocol));
  if (isRefusal(workflow)) return refusalReport(workflow);
  const request = digest([workflowId, workspace, { ...wishes, found: undefined }]);
  const order = { name, workflow, workflowId, wishes, request };
  const worktree = path.resolve(project.root, worktreeOf(project.root, name, wishes.naming?.folder));
  const root = workspace.isolation === 'worktree' ? realPath(worktree) : project.root;
  const report = (await finishCreating(project, root, order)) ?? (await create(context, order, workspace));
  return report.refused || claimReport(root, placeOf(project, workflow, name)) ? report : taken(name);
}

const taken = (name: string): Report => ({
  ...refusalReport(refuse('conflict', message('change-exists', { name }))),
  continuation: proceed('resume', ['status', name]),
});

async function created(project: Project, change: Change, remarks: Unreported['remarks']): Promise<Report> {
  await writePolicy(project);
  return { ...reportOn(project, change, change.state), ...remarks };
}

/** Does what is left when the same request failed after it had made the change, in the project at `root`. */
async function finishCreating(here: Project, root: string, { name, workflow, request }: Order): Promise<Report | null> {
  const project = root === here.root ? here : { ...here, root, configSignature: '' };
  const left = await unreportedChange(project, placeOf(project, workflow, name), request);
  if (!left) return null;
  const report = await created(project, left.change, left.remarks);
  const { isolation, change_branch: branch, target_branch: target } = left.change.state.workspace;
  if (isolation === 'current' || !branch) return report;
  (await import('../store/workspace.ts')).settleWorkspace(here.root, name);
  return (await import('./isolate.ts')).withWhereabouts(report, here.root, isolation, { root, branch, target });
}

async function create(context: Context, order: Order, workspace: Partial<ChangeState['workspace']>): Promise<Report> {
  const { project } = context;
  const { name, workflow, workflowId, wishes, request } = order;
  // Work that was begun without Comet counts too, and is taken up where it is.
  const { active, dormant } = openPlaces(project);
  if ([...active, ...dormant].some((other) => other.name === name)) return taken(name);

  const place = placeOf(project, workflow, name);
  const layout = workflow.layout(project.config);
  if ([layout.archive, layout.cancelled].includes(place.folder))
    return refusalReport(refuse('usage', message('name-reserved', { name })));
  const start = {
    name,
    language: wishes.language ?? project.languageOf(workflow.id),
    phase: workflow.start,
    created_at: new Date().toISOString(),
  };
  const begun = await workflow.begin(
    { project, folder: place.folder, state: initialState(start) },
    workflow.presets.includes(workflowId) ? workflowId : undefined,
  );
  const site = { project, folder: place.folder, state: begun.state };
  const association =
    (wishes.capability ?? wishes.task) === undefined
      ? null
      : ((await workflow.associate?.(site, wishes)) ?? refuse('usage', message('spec-native-only')));
  if (isRefusal(association)) return refusalReport(association);
  const siting = await sitingOf(project, workflow.branchOf?.(name, project.config), workspace.isolation, wishes);
  if (isRefusal(siting)) return refusalReport(siting);
  const { mode, naming, committed, findings } = siting;
  if (mode !== 'current' && !workspace.change_branch) {
    const { inWorkspace } = await import('./isolate.ts');
    return inWorkspace(context, { place, state: begun.state, mode, naming }, (there, bound) =>
      create(there, order, bound),
    );
  }
  const tree = await gatherer(context, place).fact('tree', withWorkspace(begun.state, committed));
  const users = tree.documents.length > 0 && { users_documents: tree.documents.map(markOf) };
  const state = withStart(
    { ...withWorkspace(begun.state, { ...workspace, ...users }), spec_bases: specHashes(project.root, layout.specs) },
    tree,
  );
  // Documents that somebody began before the change existed are theirs to keep.
  const writes = [...begun.scaffold, ...(association?.writes ?? [])].filter(
    (write) => !exists(project.root, write.path),
  );
  const associated = association && { details: [association.note], data: { association: association.record ?? null } };
  const remarks = { findings, ...associated };
  const change = await commitChange(
    project,
    { ...place, text: null, companion: readCompanion(project, place) },
    { state, events: ['created'], selects: true, writes: [...writes, unreportedWrite(place, { request, remarks })] },
  );
  return change ? created(project, change, remarks) : taken(name);
}

/** A built-in workflow by its id or a preset's name, or else a protocol. */
async function workflowFor(
  project: Project,
  change: string,
  wanted: string,
  named: string | undefined,
): Promise<Definition | Refusal> {
  const builtIn = WORKFLOWS.find(({ id, presets }) => id === wanted || presets.includes(wanted));
  const protocol = named ?? builtIn?.standIn?.();
  const workflow = builtIn && !protocol ? builtIn : await protocolNamed(project, protocol ?? wanted, change);
  if (workflow) return workflow;
  const known = [...WORKFLOWS.flatMap(({ id, presets }) => [id, ...presets]), ...protocolNames(project.root)];
  return refuse('usage', message('workflow-unknown', { workflow: protocol ?? wanted, known: known.join(', ') }));
}

/** Where the change is worked on, and what its scope is measured from. `usual` is the branch that its workflow would give it. */
async function sitingOf(
  { root }: Project,
  usual: string | undefined,
  asked: ChangeState['workspace']['isolation'] | undefined,
  { since, naming: given }: Wishes,
) {
  const branches = usual !== undefined && since === undefined && !asked;
  const mode = asked ?? (branches && (await commitOf(root, 'HEAD')) ? 'branch' : 'current');
  const naming = { ...given, branch: given?.branch ?? (mode === 'current' ? undefined : usual) };
  if (mode === 'current' && Object.values(naming).some(Boolean))
    return refuse('usage', message('naming-needs-isolation'));
  if (since !== undefined && mode !== 'current') return refuse('usage', message('since-isolated'));
  const committed = since === undefined ? {} : await (await import('./base-since.ts')).baseSince(root, since);
  if (isRefusal(committed)) return committed;
  return { mode, naming, committed, findings: branches && mode === 'current' ? [message('flow-no-branch')] : [] };
}
