import { textHash } from '../../engine/digest.ts';
import { type Finding, type Refusal, refuse } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { readVersion } from '../../evidence/diff.ts';
import type { Snapshot } from '../../evidence/snapshot.ts';
import { readFile } from '../../store/files.ts';
import type { Project } from '../../store/project.ts';
import type { Write } from '../../store/transaction.ts';
import { isAbout, specHashes } from '../../workflows/spec-files.ts';
import type { Change } from '../load-change.ts';

const CONFLICT_MARKER = /^(?:<{7}|>{7}) /m;

/** How the canonical specs are put back as they were without the change. */
interface Unarchiving {
  bases: ChangeState['spec_bases'];
  writes: Write[];
  /** Files that make way. They are kept among the runtime data. */
  aside: string[];
  expects: Map<string, string | null>;
}

const hashOf = (text: string | null): string | null => (text === null ? null : textHash(text));
const linesOf = (...texts: (string | null)[]): string[] =>
  texts.flatMap((text) => text?.split('\n').map((line) => line.trim()) ?? []).filter(Boolean);

/**
 * Takes the change out of the canonical specs, so that archiving it again is like the first time, and meets whatever
 * others have written since through the same merge. However git's conflict in a spec was settled, both sides survive.
 */
export async function unarchiveSpecs(
  { root, config }: Project,
  { workflow, state, folder: archived }: Change,
  folder: string,
  { changes, repository }: Snapshot,
): Promise<Unarchiving | Refusal> {
  const { specs } = workflow.layout(config);
  const bases = new Map(Object.entries(specHashes(root, specs)));
  const plan: Omit<Unarchiving, 'bases'> = { writes: [], aside: [`${archived}/retired`], expects: new Map() };
  const findings: Finding[] = [];
  for (const { capability, source, base_hash, result_hash } of state.spec_changes) {
    const path = `${specs}/${capability}/spec.md`;
    const now = readFile(root, path);
    const own = readFile(root, `${archived}/${source}`);
    const kept = readFile(root, `${archived}/retired/${path}`);
    const start = changes.find((change) => change.path === path)?.from;
    const upstream = start === undefined ? now : start && (await readVersion(repository, start));
    plan.expects.set(path, now);

    const known = new Set(linesOf(upstream, own));
    const isAsLeft = hashOf(now) === result_hash;
    const isGitsMerge =
      (kept === null || hashOf(now) === hashOf(upstream)) &&
      hashOf(upstream) !== base_hash &&
      (CONFLICT_MARKER.test(now ?? '') || linesOf(now).every((line) => known.has(line)));
    if (isAsLeft || isGitsMerge) {
      const text = (isAsLeft ? kept : null) ?? upstream;
      plan.aside.push(path);
      if (text !== null)
        plan.writes.push({ path, text: now?.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text });
      bases.delete(capability);
      for (const [key, hash] of Object.entries(state.spec_bases)) if (isAbout(key, capability)) bases.set(key, hash);
    } else if (workflow.specsAreWhole && now !== null && own !== null && !CONFLICT_MARKER.test(now)) {
      // Somebody wrote on top of the change's text, and their version is what the change now amends.
      plan.aside.push(`${archived}/${source}`, `${archived}/specs/${capability}/delta.yaml`);
      plan.writes.push({ path: `${folder}/${source}`, text: now });
    } else findings.push({ id: 'reopen-spec-rewritten', params: { source: `${archived}/${source}` }, path });
  }
  return findings.length ? refuse('conflict', ...findings) : { ...plan, bases: Object.fromEntries(bases) };
}
