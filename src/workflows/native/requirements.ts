import { isName } from '../../documents/names.ts';
import { textHash } from '../../engine/digest.ts';
import { abridge, type Finding, isRefusal, type Message, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { exists, readFile } from '../../store/files.ts';
import { readMarkdown } from '../../store/read-markdown.ts';
import { remembered } from '../../store/remembered.ts';
import type { Site } from '../definition.ts';
import type { Requirements } from '../facts.ts';
import { listSpecs } from '../spec-files.ts';
import { baseHash, isHashOf, rebasedKeys } from './bases.ts';
import { ASSOCIATION, BRIEF, CHILDREN, canonicalPath, DELTA, STRUCTURE_SINCE } from './files.ts';
import type { Sources } from './parse-requirements.ts';

const sourceOf = (capability: string): string => `specs/${capability}/spec.md`;

export async function readRequirements(site: Site, { remember = false } = {}): Promise<Requirements> {
  const { project, folder, state } = site;
  const { root, config } = project;
  const { language, fields, spec_removals: removals } = state;
  const findings: Finding[] = [];
  const read = (path: string): string | null => {
    const text = readMarkdown(root, path);
    if (text === null) findings.push({ id: 'brief-missing', path });
    if (!isRefusal(text)) return text;
    findings.push(...text.findings);
    return null;
  };

  const briefPath = `${folder}/${BRIEF}`;
  const briefText = read(briefPath);
  const listed = listTargets(root, folder);
  const specs = listed.capabilities.flatMap((capability) => {
    const source = sourceOf(capability);
    const path = `${folder}/${source}`;
    const text = read(path);
    return text === null ? [] : { capability, source, path, text };
  });
  for (const { capability, path } of specs.filter((spec) => removals.includes(spec.capability)))
    findings.push({ id: 'spec-removed-and-written', params: { capability, name: state.name }, path });
  const hasDeltas = listed.hasDeltas || exists(root, `${folder}/${ASSOCIATION}`);
  const deltas = hasDeltas ? await (await import('./deltas.ts')).readDeltas(site, specs) : null;
  const childrenPath = `${folder}/${CHILDREN}`;
  const children = exists(root, childrenPath) ? read(childrenPath) : null;
  const sources: Sources = {
    folder,
    language,
    checks: config.checks,
    brief: { path: briefPath, text: briefText },
    specs: specs.map((spec) => ({ ...spec, untouched: deltas?.untouched.get(spec.capability) })),
    children: children === null ? null : { path: childrenPath, text: children },
    removals,
    needsStructure: Number(fields.document_constraints_version ?? STRUCTURE_SINCE) >= STRUCTURE_SINCE,
    hasSpecs: listed.capabilities.length + removals.length > 0,
    findings: [...findings, ...listed.findings, ...(deltas?.findings ?? [])],
  };
  const parse = async () => (await import('./parse-requirements.ts')).parseRequirements(sources);
  const { exemption, ...parsed } = await remembered(root, 'requirements', sources, parse, remember);
  const removed = removals
    .filter(isName)
    .map((capability) => ({ capability, source: sourceOf(capability), text: null }));
  const targets = [...specs, ...removed].map((spec) => ({
    ...spec,
    canonical: readFile(root, canonicalPath(config, spec.capability)),
  }));
  return {
    ...parsed,
    documents: [{ path: briefPath, text: briefText ?? '' }, ...specs.map(({ path, text }) => ({ path, text }))],
    derived: deltas?.writes,
    specs: targets.map(({ capability, source }) => ({ capability, source })),
    anchors: targets.map(({ capability, source, canonical }) => ({
      key: capability,
      hash: canonical === null ? null : textHash(canonical),
      moved: { ...message('spec-moved', { source }), path: canonicalPath(config, capability) },
    })),
    confirmation: {
      optional: false,
      details: [
        ...(exemption ? [message('no-spec', { reason: exemption })] : await describeTargets(state, targets)),
        ...(parsed.delegated
          ? [
              message('children-planned', {
                tasks: abridge(
                  parsed.delegated.map(({ id, after }) => (after.length ? `${id} (<- ${abridge(after, 4)})` : id)),
                  40,
                ),
              }),
            ]
          : []),
      ],
      ways: { confirm: {} },
    },
  };
}

interface Versions {
  capability: string;
  /** Null for a removal. */
  text: string | null;
  canonical: string | null;
}

/** What the user is told of each spec, and after a rebase, of the other changes' text that would be lost. */
async function describeTargets(state: ChangeState, targets: Versions[]): Promise<Message[]> {
  const details: Message[] = [];
  for (const target of targets) {
    const { capability, text, canonical } = target;
    const isUnmoved = isHashOf(baseHash(state.spec_bases, capability), canonical);
    details.push(describeTarget(target, isUnmoved));
    const keys = rebasedKeys(state, capability);
    if (keys.length)
      details.push(...(await import('./targets.ts')).lossesOf(capability, keys, text ?? '', canonical ?? ''));
  }
  const summary = state.fields.rebase_summary;
  return summary ? [...details, message('spec-rebase-summary', { summary: String(summary) })] : details;
}

function describeTarget({ capability, text, canonical }: Versions, isUnmoved: boolean): Message {
  if (text === null) return message('spec-removed', { capability });
  if (canonical === null) return message('spec-created', { capability });
  if (textHash(text) === textHash(canonical)) return message('spec-unchanged', { capability });
  if (!isUnmoved) return message('spec-merged', { capability });
  const lines = (source: string): string[] => source.split('\n').map((line) => line.trim());
  const kept = new Set(['', ...lines(text)]);
  return message('spec-modified', { capability, count: lines(canonical).filter((line) => !kept.has(line)).length });
}

/** Any other file under specs/ would be silently left out of the requirements, so each is a finding. */
function listTargets(
  root: string,
  folder: string,
): { capabilities: string[]; hasDeltas: boolean; findings: Finding[] } {
  const { capabilities, strays } = listSpecs(root, `${folder}/specs`);
  const misnamed = capabilities.filter((name) => !isName(name)).map((name) => `${folder}/specs/${name}/spec.md`);
  const deltas = strays.filter((path) => path.endsWith(`/${DELTA}`));
  const misplaced = [...strays.filter((path) => !deltas.includes(path)), ...misnamed];
  return {
    capabilities: capabilities.filter(isName),
    hasDeltas: deltas.length > 0,
    findings: misplaced.map((path) => ({ id: 'spec-misplaced', params: { folder }, path })),
  };
}
