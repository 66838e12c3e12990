import { digest, textHash } from '../engine/digest.ts';
import { message, type Refusal, refuse } from '../engine/finding.ts';
import type { ChangeState } from '../engine/state.ts';
import { withWorkspace } from '../engine/transitions.ts';
import { SNAPSHOTS } from '../store/paths.ts';
import { commitChange } from './commit-change.ts';
import type { Context } from './context.ts';
import type { Gatherer } from './gather.ts';
import type { Change } from './load-change.ts';
import { activePlaces, retirementFolder } from './place.ts';
import type { Plan } from './plan-moves.ts';

/** Names all that archiving would act on, so that a script can insist on archiving what it previewed. */
export async function preflightHash(state: ChangeState, facts: Gatherer): Promise<string> {
  const { hash, specs } = await facts.fact('requirements', state);
  const { fingerprint } = await facts.fact('tree', state);
  return digest([
    state.name,
    hash,
    fingerprint,
    specs.map(({ text, canonical }) => [canonical.path, canonical.hash, textHash(text)]),
  ]);
}

/** Makes the target specs canonical and moves the change to a dated folder, in one transaction. It runs no check. */
export async function archiveChange(
  { project }: Context,
  change: Change,
  { state, events, input }: Plan,
  facts: Gatherer,
  expectedHash: string | undefined,
): Promise<Change | Refusal | null> {
  if (expectedHash !== undefined && expectedHash !== (await preflightHash(state, facts))) {
    return refuse('conflict', message('preflight-moved', { name: change.name }));
  }
  const { specs, documents } = await facts.fact('requirements', state);
  return commitChange(project, change, {
    state: withWorkspace({ ...state, status: 'done', archived: true, spec_bases: {} }, { phase_start: null }),
    events: [...events, 'archived'],
    selects: true,
    retireTo: retirementFolder(project, change.workflow.layout(project.config).archive, change.name, input.now),
    expects: new Map([...documents, ...specs.map(({ canonical }) => canonical)].map(({ path, text }) => [path, text])),
    writes: specs.map(({ canonical, text }) => ({ path: canonical.path, text })),
    // Snapshots would grow with history. Without git they stay, being the base of any change that starts meanwhile.
    removes: activePlaces(project).length > 1 || (await facts.snapshot(state)).repository.isPrivate ? [] : [SNAPSHOTS],
  });
}
