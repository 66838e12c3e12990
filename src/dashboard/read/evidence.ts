import type { Language } from '../../../content/index.ts';
import { withDryGatherer } from '../../changes/dry-run.ts';
import type { Gatherer } from '../../changes/gather.ts';
import { type Finding, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { NOBODY } from '../../hosts/caller.ts';
import { signature } from '../../store/files.ts';
import { isUnder } from '../../store/paths.ts';
import type { ReadFact } from '../../workflows/definition.ts';
import type { Revision } from '../../workflows/facts.ts';
import { movedSinceHandoff } from '../../workflows/gates/handoff.ts';
import { changedParts } from '../../workflows/gates/requirements.ts';
import { specSources } from '../../workflows/spec-files.ts';
import type { EvidenceView, FileDiff, Freshness } from '../views.ts';
import { artifactTest } from './confine.ts';
import { filesOf, siteOf } from './documents.ts';
import type { Entry } from './entries.ts';
import { fileDiffs, textDiffs } from './file-diffs.ts';
import type { Memo } from './memo.ts';
import { failure, problemOf } from './problems.ts';
import { recordedScope, recordedSpecs, withKeptObjects } from './recorded-diffs.ts';
import type { Redact } from './redact-view.ts';

const plainly = (state: Freshness['state']): Freshness => ({ state, files: [], requirements: [] });

async function freshnessOf(state: ChangeState, facts: Gatherer): Promise<Freshness> {
  const { verification } = state;
  if (!verification) return plainly('none');
  const [tree, requirements] = [await facts.fact('tree', state), await facts.fact('requirements', state)];
  const [sameFiles, sameRequirements] = [
    verification.fingerprint === tree.fingerprint,
    verification.requirements === requirements.hash,
  ];
  return {
    state: sameFiles && sameRequirements ? 'fresh' : 'stale',
    files: sameFiles ? [] : movedSinceHandoff(state, tree),
    requirements: sameRequirements ? [] : changedParts(state, requirements),
  };
}

const withFacts = <Result>(entry: Entry, use: (facts: Gatherer) => Promise<Result>): Promise<Result> =>
  withDryGatherer(
    { project: entry.checkout.project, caller: NOBODY, progress: () => () => undefined },
    entry.place,
    use,
  );

/** Only a change with a verdict costs a snapshot. What keeps one from being read is for its own page to say. */
export async function isStale(entry: Entry): Promise<boolean> {
  const { state, place } = entry;
  if (!state?.verification || place.retired || filesOf(entry).escapes.length) return false;
  const freshness = await withFacts(entry, (facts) => freshnessOf(state, facts)).catch(() => plainly('unknown'));
  return freshness.state === 'stale';
}

/**
 * What archiving would write today, or null when it would refuse.
 * A merge may start OpenSpec, so the result is kept until a document changes.
 */
async function plannedSpecs(
  entry: Entry,
  files: string[],
  facts: Gatherer,
  kept: Memo<FileDiff[] | null>,
  redact: Redact,
) {
  const site = siteOf(entry);
  const { project, state, folder } = site;
  const { workflow, name } = entry.place;
  const { specs } = workflow.layout(project.config);
  if (!specs) return [];
  const stamp = [...files, ...specSources(project.root, specs)].map((file) => signature(project.root, file));
  return kept(`${project.root}/${folder}`, String(stamp), async () => {
    const fact: ReadFact = (wanted) => facts.fact(wanted, state);
    const isArtifact = artifactTest(project);
    const isSpec = ({ path }: Revision): boolean => isUnder(path, specs) && isArtifact(path);
    const revisions = (await workflow.revisions(site, fact, name)).filter(isSpec);
    if (!revisions.length) return (await fact('requirements')).specs.length ? null : [];
    return withKeptObjects(entry, (repository) => textDiffs(repository, revisions, redact));
  });
}

export async function evidenceView(
  entry: Entry,
  keptSpecs: Memo<FileDiff[] | null>,
  redact: Redact,
  language: Language,
): Promise<EvidenceView> {
  const { state } = siteOf(entry);
  const findings: Finding[] = [];
  // Each part stands alone: a spec that cannot be merged must not hide the scope.
  const part = <Part>(reading: Promise<Part>, otherwise: Part): Promise<Part> =>
    reading.catch((error: unknown) => {
      findings.push(failure(error));
      return otherwise;
    });
  const asHandedOff = (): Promise<FileDiff[]> =>
    withKeptObjects(entry, (repository) => recordedScope(repository, state, redact));

  async function read(): Promise<Omit<EvidenceView, 'problems'>> {
    if (entry.place.retired) {
      const specs = withKeptObjects(entry, (repository) => recordedSpecs(repository, entry, state, redact));
      const [scope, changed] = await Promise.all([part(asHandedOff(), []), part(specs, [])]);
      return { freshness: plainly('sealed'), scope, specs: changed };
    }
    const { files, escapes } = filesOf(entry);
    findings.push(...escapes);
    if (escapes.length) return { freshness: plainly('unknown'), scope: [], specs: [] };
    return withFacts(entry, async (facts) => {
      const asItIs = async (): Promise<FileDiff[]> => {
        const { scope } = await facts.fact('tree', state);
        return fileDiffs((await facts.snapshot(state)).repository, scope, redact);
      };
      // Before confirmation and during a pause, what differs in the tree is other work.
      const scope = await part(state.confirmed && !state.paused ? asItIs() : asHandedOff(), []);
      const freshness = await part(freshnessOf(state, facts), plainly('unknown'));
      const specs = await part(plannedSpecs(entry, files, facts, keptSpecs, redact), []);
      if (!specs) findings.push(message('view-specs-unmerged'));
      return { freshness, scope, specs: specs ?? [] };
    });
  }

  const parts = await read();
  return { ...parts, problems: findings.map((finding) => problemOf(language, finding)) };
}
