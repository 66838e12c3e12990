import fs from 'node:fs';
import nodePath from 'node:path';
import { inLineEndsOf, lineEndOf } from '../../documents/line-ends.ts';
import { conflictIn } from '../../documents/merge-conflict.ts';
import { type Finding, type Refusal, refuse } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import type { Snapshot } from '../../evidence/snapshot.ts';
import { readBlobs } from '../../store/blobs.ts';
import { idOf } from '../../store/file-version.ts';
import { exists, readFile } from '../../store/files.ts';
import { isUnder } from '../../store/paths.ts';
import type { Project } from '../../store/project.ts';
import type { Write } from '../../store/transaction.ts';
import { basesAbout, linesLacking, specHash, specHashes, specLines } from '../../workflows/spec-files.ts';
import type { Change } from '../load-change.ts';
import { retiredPlaces } from '../place.ts';

/** How the canonical specs are put back as they were without the change. */
interface Unarchiving {
  bases: ChangeState['spec_bases'];
  writes: Write[];
  /** Files that make way. They are kept among the runtime data. */
  aside: string[];
  expects: Map<string, string | null>;
  notes: Finding[];
}

/**
 * Takes the change out of the canonical specs, so that archiving it again is like the first time, and meets whatever
 * others have written since through the same merge. However git's conflict in a spec was settled, both sides survive.
 */
export async function unarchiveSpecs(
  project: Project,
  { workflow, state, folder: archived }: Change,
  folder: string,
  { changes, repository }: Snapshot,
  isMerged: boolean,
): Promise<Unarchiving | Refusal> {
  const { root, config } = project;
  const { specs } = workflow.layout(config);
  const bases = new Map(Object.entries(specHashes(root, specs)));
  const plan: Omit<Unarchiving, 'bases'> = {
    writes: [],
    aside: [`${archived}/retired`],
    expects: new Map(),
    notes: [],
  };
  const findings: Finding[] = [];
  const starts = new Map(changes.map(({ path, from }) => [path, from && idOf(from)]));
  const pathOf = (capability: string): string => `${specs}/${capability}/spec.md`;
  const started = await readBlobs(
    repository,
    state.spec_changes.flatMap(({ capability }) => starts.get(pathOf(capability)) ?? []),
  );
  for (const { capability, source, base_hash, result_hash } of state.spec_changes) {
    const path = pathOf(capability);
    const now = readFile(root, path);
    const own = readFile(root, `${archived}/${source}`);
    const kept = keptSpec(root, archived, capability);
    const start = starts.get(path);
    const upstream = start === undefined ? now : start && (started.get(start) ?? '');
    plan.expects.set(path, now);
    const withOldBase = (): void => {
      bases.delete(capability);
      for (const [key, hash] of basesAbout(state.spec_bases, capability)) bases.set(key, hash);
    };

    const isAsLeft = specHash(now) === result_hash;
    const isConflicted = conflictIn(now) !== null;
    const canAdopt = workflow.specsAreWhole && now !== null && own !== null && !isConflicted;
    // Once the main line has the change, what comes from upstream was written on top of it.
    const isOnTop = isMerged && canAdopt;
    const isGitsMerge =
      (kept === null || specHash(now) === specHash(upstream)) &&
      specHash(upstream) !== base_hash &&
      (isConflicted || !linesLacking(specLines(now), upstream, own).length);
    const added = linesLacking(specLines(own), kept ?? upstream);
    const lost = linesLacking(added, now);
    const isWithoutChange = specHash(now) === base_hash || (lost.length > 0 && lost.length === added.length);
    // A shallow clone has no version from before the change to go back to.
    const hasNoPast = canAdopt && start === undefined && kept === null && base_hash !== result_hash;
    if (isAsLeft ? !hasNoPast : isGitsMerge && !isOnTop) {
      const text = (isAsLeft ? kept : null) ?? upstream;
      plan.aside.push(path);
      if (text !== null)
        plan.writes.push({ path, text: now && lineEndOf(text) === '\n' ? inLineEndsOf(now, text) : text });
      withOldBase();
    } else if (!isAsLeft && isWithoutChange && !isOnTop && !isBuiltOn(project, archived, result_hash)) withOldBase();
    else if (canAdopt) {
      // Somebody wrote on top of the change's text, and their version is what the change now amends.
      plan.aside.push(`${archived}/${source}`, `${archived}/specs/${capability}/delta.yaml`);
      plan.writes.push({ path: `${folder}/${source}`, text: now });
      if (lost.length)
        plan.notes.push({ id: 'reopen-spec-adopted', params: { text: lost.join('\n') }, path: `${folder}/${source}` });
    } else findings.push({ id: 'reopen-spec-rewritten', params: { source: `${archived}/${source}` }, path });
  }
  return findings.length ? refuse('conflict', ...findings) : { ...plan, bases: Object.fromEntries(bases) };
}

/** The spec that archiving replaced or retired. It lies under the path that it had, and the artifact root may have moved. */
function keptSpec(root: string, archived: string, capability: string): string | null {
  const folder = `${archived}/retired`;
  const files = exists(root, folder) ? fs.readdirSync(nodePath.join(root, folder), { recursive: true }) : [];
  const file = files
    .map((each) => String(each).replaceAll(nodePath.sep, '/'))
    .find((each) => each.endsWith(`/specs/${capability}/spec.md`));
  return file ? readFile(root, `${folder}/${file}`) : null;
}

/** Whether another archived change records the spec as this one left it, and so meant whatever it did to that text. */
function isBuiltOn(project: Project, archived: string, hash: string | null | undefined): boolean {
  if (!hash) return false;
  return retiredPlaces(project).some(
    ({ workflow, folder, statePath, companionPath }) =>
      folder !== archived &&
      isUnder(folder, workflow.layout(project.config).archive) &&
      readFile(project.root, companionPath ?? statePath)?.includes(hash),
  );
}
