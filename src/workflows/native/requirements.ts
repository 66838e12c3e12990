import { isName } from '../../documents/names.ts';
import { textHash } from '../../engine/digest.ts';
import { type Finding, isRefusal, type Message, message } from '../../engine/finding.ts';
import { readDocument } from '../../store/documents.ts';
import { readFile } from '../../store/files.ts';
import { remembered } from '../../store/remembered.ts';
import type { ReadFact, Revision, Site } from '../definition.ts';
import type { Requirements } from '../facts.ts';
import { listSpecs } from '../spec-files.ts';
import { BRIEF, canonicalPath } from './files.ts';
import type { Sources } from './parse-requirements.ts';

const STRUCTURE_SINCE = 3;

export async function readRequirements(
  { project: { root, config }, folder, state: { language, fields } }: Site,
  { remember = false } = {},
): Promise<Requirements> {
  const findings: Finding[] = [];
  const read = (path: string): string | null => {
    const text = readDocument(root, path);
    if (text === null) findings.push({ id: 'brief-missing', path });
    if (!isRefusal(text)) return text;
    findings.push(...text.findings);
    return null;
  };

  const briefPath = `${folder}/${BRIEF}`;
  const briefText = read(briefPath);
  const listed = listTargets(root, folder);
  const specs = listed.capabilities.flatMap((capability) => {
    const source = `specs/${capability}/spec.md`;
    const path = `${folder}/${source}`;
    const text = read(path);
    return text === null ? [] : { capability, source, path, text };
  });
  const sources: Sources = {
    folder,
    language,
    checks: config.checks,
    brief: { path: briefPath, text: briefText },
    specs,
    needsStructure: Number(fields.document_constraints_version ?? STRUCTURE_SINCE) >= STRUCTURE_SINCE,
    hasSpecs: listed.capabilities.length > 0,
    findings: [...findings, ...listed.findings],
  };
  const parse = async () => (await import('./parse-requirements.ts')).parseRequirements(sources);
  const { exemption, ...parsed } = await remembered(root, 'requirements', sources, parse, remember);
  const targets = specs.map((spec) => ({ ...spec, canonical: readFile(root, canonicalPath(config, spec.capability)) }));
  return {
    ...parsed,
    documents: [{ path: briefPath, text: briefText ?? '' }, ...specs.map(({ path, text }) => ({ path, text }))],
    specs: specs.map(({ capability, source }) => ({ capability, source })),
    anchors: targets.map(({ capability, source, canonical }) => ({
      key: capability,
      hash: canonical === null ? null : textHash(canonical),
      moved: { ...message('spec-moved', { source }), path: canonicalPath(config, capability) },
    })),
    confirmation: {
      optional: false,
      details: exemption ? [message('no-spec', { reason: exemption })] : targets.map(describeTarget),
      ways: { confirm: {} },
    },
  };
}

function describeTarget({
  capability,
  text,
  canonical,
}: {
  capability: string;
  text: string;
  canonical: string | null;
}): Message {
  if (canonical === null) return message('spec-created', { capability });
  const lines = (source: string): string[] => source.split('\n').map((line) => line.trim());
  const kept = new Set(['', ...lines(text)]);
  return message('spec-modified', { capability, count: lines(canonical).filter((line) => !kept.has(line)).length });
}

/** Any other file under specs/ would be silently left out of the requirements, so each is a finding. */
function listTargets(root: string, folder: string): { capabilities: string[]; findings: Finding[] } {
  const { capabilities, strays } = listSpecs(root, `${folder}/specs`);
  const misnamed = capabilities.filter((name) => !isName(name)).map((name) => `${folder}/specs/${name}/spec.md`);
  const misplaced = [...strays.filter((path) => !path.endsWith('/delta.yaml')), ...misnamed];
  return {
    capabilities: capabilities.filter(isName),
    findings: misplaced.map((path) => ({ id: 'spec-misplaced', params: { folder }, path })),
  };
}

/** Each target spec becomes the canonical one. */
export async function revisions({ project: { root, config }, folder }: Site, fact: ReadFact): Promise<Revision[]> {
  const { specs, documents } = await fact('requirements');
  return specs.map(({ capability, source }) => {
    const path = canonicalPath(config, capability);
    return {
      path,
      before: readFile(root, path),
      after: documents.find((each) => each.path === `${folder}/${source}`)?.text ?? '',
    };
  });
}
