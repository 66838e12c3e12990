import { plainText } from '../../documents/line-ends.ts';
import { type Conflict, droppedText, mergeSpec, rebaseSpec } from '../../documents/merge-spec.ts';
import { specBaseOf } from '../../documents/spec-base.ts';
import { type Finding, isRefusal, type Message, message } from '../../engine/finding.ts';
import { readFile } from '../../store/files.ts';
import { readMarkdown } from '../../store/read-markdown.ts';
import type { ReadFact, Revision, Site } from '../definition.ts';
import type { Target } from '../facts.ts';
import { baseHash, isHashOf } from './bases.ts';
import { canonicalPath, targetPath } from './files.ts';
import { findBase } from './find-base.ts';

const MOST_CONFLICTS = 8;
const MOST_LINES = 30;

/** How each spec that the change writes or removes stands to the canonical one. */
export async function readTargets(site: Site, fact: ReadFact): Promise<Target[]> {
  const { specs, documents } = await fact('requirements');
  const targets: Target[] = [];
  const texts = new Map(documents.map(({ path, text }) => [path, text]));
  for (const { capability } of specs)
    targets.push(await targetOf(site, capability, texts.get(targetPath(site.folder, capability)) ?? null));
  return targets;
}

async function targetOf(site: Site, capability: string, text: string | null): Promise<Target> {
  const path = canonicalPath(site.project.config, capability);
  const before = readFile(site.project.root, path);
  const base = await findBase(site, capability);
  const target = { capability, base, conflicts: [], revision: { path, before, after: text } };
  const isUnmoved = isHashOf(baseHash(site.state.spec_bases, capability), before);
  if (isUnmoved || (before === null && text === null)) return target;

  const decoded = readMarkdown(site.project.root, path);
  if (isRefusal(decoded)) return { ...target, conflicts: decoded.findings, revision: { path, before, after: before } };

  const sections = base?.sections ?? null;
  const source = targetPath(site.folder, capability);
  const rebased = rebaseSpec(sections, text ?? '', before ?? '');
  const rebase = {
    base: before === null ? null : specBaseOf(before),
    theirKeys: rebased.theirKeys,
    writes: text === null || before === null || rebased.text === text ? [] : [{ path: source, text: rebased.text }],
  };
  const stopped = (...conflicts: Finding[]): Target => ({
    ...target,
    rebase,
    conflicts,
    revision: { path, before, after: before },
  });
  if (before === null) return stopped({ ...message('spec-gone', { source }), path });
  if (text === null)
    return stopped({ id: 'spec-removal-moved', path }, ...lossesOf(capability, rebased.theirKeys, '', before));
  const merged = mergeSpec(sections, text, before);
  if ('text' in merged) {
    const note = message('spec-merged', { capability });
    return { ...target, rebase, revision: { path, before, after: merged.text, note } };
  }
  const more = merged.conflicts.length - MOST_CONFLICTS;
  return stopped(
    { ...message('spec-moved', { source }), path },
    ...merged.conflicts.slice(0, MOST_CONFLICTS).flatMap((conflict) => bothVersions(conflict, source, path)),
    ...(more > 0 ? [message('spec-conflicts-more', { count: more })] : []),
  );
}

function bothVersions({ reason, key, ours, theirs }: Conflict, source: string, canonical: string): Finding[] {
  const version = (id: 'spec-ours' | 'spec-theirs', path: string, section: Conflict['ours']): Finding => {
    if (!section) return { id: 'spec-section-absent', path };
    const lines = plainText(section.text).trim().split('\n');
    const rest = lines.length > MOST_LINES ? [`… (+${lines.length - MOST_LINES})`] : [];
    return { id, params: { text: [...lines.slice(0, MOST_LINES), ...rest].join('\n') }, path, line: section.line };
  };
  return [
    message(`spec-conflict-${reason}`, { key }),
    version('spec-ours', source, ours),
    version('spec-theirs', canonical, theirs),
  ];
}

/** All of it, however long: this is what the user agrees to lose. */
export function lossesOf(capability: string, keys: string[], text: string, canonical: string): Message[] {
  return droppedText(keys, text, canonical).map(({ key, lines }) =>
    lines
      ? message('spec-drops', { capability, key, text: lines.join('\n') })
      : message('spec-restores', { capability, key }),
  );
}

/** A spec that has come into conflict since the gates saw it is left as it is. */
export async function revisions(fact: ReadFact): Promise<Revision[]> {
  const targets = await fact('targets');
  return targets.map(({ revision }) => revision).filter(({ before, after }) => before !== null || after !== null);
}
