import fs from 'node:fs';
import path from 'node:path';
import { withDelegation } from '../../delegation/records.ts';
import { isRefusal, message, refuse } from '../../engine/finding.ts';
import type { ChangeState, Versions } from '../../engine/state.ts';
import { returnTo, withFields, withWorkspace } from '../../engine/transitions.ts';
import { implementation } from '../../engine/workflow.ts';
import { currentBranch } from '../../store/branch.ts';
import { exists, runtimeFolder } from '../../store/files.ts';
import type { FileChange } from '../../store/git.ts';
import { RUNTIME, SNAPSHOTS } from '../../store/paths.ts';
import type { Write } from '../../store/transaction.ts';
import { verifiedVersions } from '../../workflows/gates/handoff.ts';
import { isHalfReopened, withStart } from '../../workflows/gates/phase-start.ts';
import { baseSince } from '../base-since.ts';
import { commitChange } from '../commit-change.ts';
import type { Context } from '../context.ts';
import { gatherer } from '../gather.ts';
import { writePolicy } from '../hook/write-policy.ts';
import { type Change, loadChange, versionConflict } from '../load-change.ts';
import { findPlace, keptObjects, localFiles, placeOf } from '../place.ts';
import { type Report, refusalReport } from '../report.ts';
import { reportOn } from '../report-on.ts';
import { changeStatus } from '../status.ts';
import { rebased } from './base.ts';
import { unarchiveSpecs } from './specs.ts';

interface Request {
  name: string | undefined;
  expectedVersion: number | undefined;
  /** A ref. What the branch has committed since it parted from that is the change's work too. */
  since: string | undefined;
}

/** Undoes an archive, so that the change is amended through the same gates and returns to the same folder. */
export async function reopenChange(context: Context, { name, expectedVersion, since }: Request): Promise<Report> {
  const { project } = context;
  const committed = since === undefined ? null : await baseSince(project.root, since);
  if (isRefusal(committed)) return refusalReport(committed);
  for (;;) {
    const place = findPlace(project, name);
    if (isRefusal(place)) return refusalReport(place);
    const change = await loadChange(project, place);
    if (!place.retired) {
      if (!isRefusal(change) && change.origin === 'local' && isHalfReopened(change.state))
        await noteStart(context, change);
      return changeStatus(project, place.name, false);
    }
    if (isRefusal(change)) return refusalReport(change);
    const active = placeOf(project, place.workflow, place.name);
    const [other] = await gatherer(context, active).fact('building', change.state);
    const objection =
      versionConflict(change.state, expectedVersion) ??
      (change.origin !== 'sealed' || !change.state.archived
        ? refuse('gate', { id: 'reopen-not-ours', path: place.statePath })
        : exists(project.root, active.folder)
          ? refuse('conflict', { id: 'reopen-folder-taken', path: active.folder })
          : other && refuse('conflict', message('another-building', { other })));
    if (objection) return refusalReport(objection);

    const reopened = await unarchive(context, change, active.folder, committed?.base_pins);
    if (!reopened) continue;
    if (isRefusal(reopened)) return refusalReport(reopened);
    await writePolicy(project);
    const report = reportOn(project, reopened.change, reopened.change.state, { findings: reopened.notes });
    return { ...report, details: [message('reopened', { folder: place.folder })] };
  }
}

async function unarchive(context: Context, change: Change, folder: string, takenIn: Versions = {}) {
  const { project } = context;
  const { root } = project;
  const kept = path.join(root, keptObjects(change.folder));
  if (fs.existsSync(kept)) fs.cpSync(kept, runtimeFolder(root, SNAPSHOTS), { recursive: true, force: false });

  const { state, snapshot, isMerged } = await rebased(
    context,
    { ...change, folder },
    await resumed(root, change),
    takenIn,
  );
  const specs = await unarchiveSpecs(project, change, folder, snapshot, isMerged);
  if (isRefusal(specs)) return specs;
  // Its own earlier text too, which the main line may have by now.
  const replaced = state.spec_changes.flatMap((spec) =>
    [spec.base_hash, spec.result_hash].flatMap((hash) => hash ?? []),
  );
  const aside = `${RUNTIME}/replaced/${change.name}-${Date.now()}`;
  const moved = await commitChange(project, change, {
    state: { ...state, spec_bases: specs.bases, replaced_specs: [...new Set([...state.replaced_specs, ...replaced])] },
    events: ['reopened'],
    selects: true,
    movesTo: folder,
    setsAside: specs.aside.flatMap((file) => (exists(root, file) ? { from: file, to: `${aside}/${file}` } : [])),
    removes: [keptObjects(change.folder)],
    expects: specs.expects,
    writes: [...specs.writes, judgedScope(change, snapshot.changes)],
  });
  const begun = moved && (await noteStart(context, moved));
  return begun && { change: begun, notes: specs.notes };
}

/** What reopening did to the specs and the archive is nobody's tampering. */
async function noteStart(context: Context, change: Change): Promise<Change | null> {
  const facts = gatherer(context, change);
  facts.confirm();
  const tree = await facts.fact('tree', change.state);
  return commitChange(context.project, change, { state: withStart(change.state, tree), events: ['phase-started'] });
}

/** Back in the phase where source is written, on whatever branch is checked out now. */
async function resumed(root: string, { state, workflow, folder }: Change): Promise<ChangeState> {
  const [building = workflow.start] =
    Object.entries(workflow.phases).find(([, { writes }]) => writes.includes(implementation)) ?? [];
  const open = withWorkspace(
    returnTo(
      { ...withDelegation(state, { released: true }), status: 'active', archived: false, reopened_from: folder },
      building,
    ),
    { guarded: null },
  );
  if ((state.workspace.change_branch ?? (await currentBranch(root))) === (await currentBranch(root))) return open;
  const unbound = withWorkspace(open, { isolation: 'current', change_branch: null, target_branch: null });
  return state.fields.isolation ? withFields(unbound, { isolation: 'current' }) : unbound;
}

/** The files as the last Verifier saw them, so that the next one is shown only what differs. */
function judgedScope(change: Change, now: FileChange[]): Write {
  const starts = new Map(now.map(({ path, from }) => [path, from]));
  const judged = Object.entries(verifiedVersions(change.state)).flatMap(([path, to]): FileChange[] =>
    starts.has(path) ? [{ path, from: starts.get(path) ?? null, to }] : [],
  );
  return {
    path: localFiles(change).judged(change.state.verification?.fingerprint ?? ''),
    text: JSON.stringify(judged),
  };
}
