import path from 'node:path';
import { INTEGRATION, placeOfTask } from '../../delegation/places.ts';
import { digest, textHash } from '../../engine/digest.ts';
import { message, type Refusal, refuse } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { withWorkspace } from '../../engine/transitions.ts';
import { versionsOf } from '../../evidence/implementation.ts';
import { exists, listFolder } from '../../store/files.ts';
import { KEPT, SNAPSHOTS } from '../../store/paths.ts';
import type { ReadFact, Revision } from '../../workflows/definition.ts';
import { basesAbout, retiredPart } from '../../workflows/spec-files.ts';
import { commitChange } from '../commit-change.ts';
import type { Context } from '../context.ts';
import type { Gatherer } from '../gather.ts';
import type { Change } from '../load-change.ts';
import { activePlaces, keptObjects, type Place, retirementFolder } from '../place.ts';
import type { Plan } from '../plan-moves.ts';
import { ATTRIBUTED, attributionWrite } from './attribution.ts';

/** What archiving would do today, and a hash of all that it acts on, by which a script can insist on what it previewed. */
export async function preflight({ project }: Context, place: Place, state: ChangeState, facts: Gatherer, now: string) {
  const { workflow, name } = place;
  const { archive } = workflow.layout(project.config);
  const earlier = state.reopened_from && `${archive}/${path.posix.basename(state.reopened_from)}`;
  const folder = earlier && !exists(project.root, earlier) ? earlier : retirementFolder(project, archive, name, now);
  const fact: ReadFact = (wanted) => facts.fact(wanted, state);
  const revisions = await workflow.revisions(
    { project, folder: place.folder, state },
    fact,
    path.posix.basename(folder),
  );
  const { hash, documents, anchors } = await fact('requirements');
  const { fingerprint } = await fact('tree');
  const touched = revisions.map(({ path, before }) => [path, before && textHash(before)]);
  return {
    folder,
    revisions,
    documents,
    anchors,
    hash: digest([name, hash, fingerprint, documents.map(({ text }) => textHash(text)), touched]),
  };
}

/** Writes the canonical specs and moves the change to a dated folder, in one transaction. It runs no check. */
export async function archiveChange(
  context: Context,
  change: Change,
  { state, events, input }: Plan,
  facts: Gatherer,
  expectedHash: string | undefined,
): Promise<Change | Refusal | null> {
  const { project } = context;
  const { folder, revisions, documents, anchors, hash } = await preflight(context, change, state, facts, input.now);
  if (expectedHash !== undefined && expectedHash !== hash)
    return refuse('conflict', message('preflight-moved', { name: change.name }));
  // A spec that moved after the gates read it sends them round again.
  const { anchors: now } = await change.workflow.readRequirements({ project, folder: change.folder, state });
  const altered = [change.folder, folder, ...revisions.map(({ path }) => path)];
  if (digest(now) !== digest(anchors)) {
    facts.reread(altered);
    return null;
  }
  const hasOthers = activePlaces(project).length > 1;
  const { scope } = await facts.fact('tree', state);
  const { repository, changes } = await facts.snapshot(state);
  const { specs } = change.workflow.layout(project.config);
  const differing = new Set(changes.map(({ path }) => path));
  // Reopening finds the text that was replaced in the base. What the base lacks is kept with the change.
  const replaced = revisions.flatMap(({ path, before, after }) =>
    before !== null && after !== null && path.startsWith(`${specs}/`) && differing.has(path)
      ? { path: `${folder}/retired/${path}`, text: before }
      : [],
  );
  // Snapshots would grow with history. Without git they stay, being the base of any change that starts meanwhile.
  const clears = !hasOthers && !repository.isPrivate;
  const keptEarlier = listFolder(project.root, KEPT).map(({ name }) => `${KEPT}/${name}`);
  if (state.delegation) {
    const { branch } = placeOfTask(project.root, change.name, INTEGRATION);
    await (await import('../../delegation/integration.ts')).dropLandedBranch(
      project.root,
      branch,
      state.delegation.tasks,
    );
  }
  // For the finish, or for the next try if somebody else has altered one of them first.
  facts.reread(altered);
  return commitChange(project, change, {
    state: asArchived(state, specs, revisions),
    events: [...events, 'archived'],
    selects: true,
    retireTo: folder,
    retires: revisions.flatMap(({ path, after }) => (after === null ? retiredPart(project.root, path) : [])),
    expects: new Map([
      ...documents.map(({ path, text }) => [path, text] as const),
      ...revisions.map(({ path, before }) => [path, before] as const),
    ]),
    writes: [
      ...revisions.flatMap(({ path, after }) => (after === null ? [] : { path, text: after })),
      ...replaced,
      ...(hasOthers ? [attributionWrite(project.root, versionsOf(scope), revisions)] : []),
    ],
    setsAside: clears ? [{ from: SNAPSHOTS, to: keptObjects(folder) }] : [],
    removes: [...(hasOthers ? [] : [ATTRIBUTED]), ...keptEarlier.filter((each) => each !== keptObjects(folder))],
  });
}

/** The record of a finished change, with what it did to each canonical spec. */
function asArchived(state: ChangeState, specs: string | null, revisions: Revision[]): ChangeState {
  const byPath = new Map(revisions.map((revision) => [revision.path, revision]));
  const spec_changes = state.spec_changes.map((change) => {
    const { before = null, after = null } = byPath.get(`${specs}/${change.capability}/spec.md`) ?? {};
    const [base_hash = null, result_hash] = [before, after].map((text) => (text === null ? null : textHash(text)));
    return { ...change, base_hash, result_hash };
  });
  const bases = spec_changes.flatMap(({ capability }) => basesAbout(state.spec_bases, capability));
  return withWorkspace(
    {
      ...state,
      status: 'done',
      archived: true,
      reopened_from: null,
      spec_changes,
      spec_bases: Object.fromEntries(bases),
    },
    { phase_start: null },
  );
}
