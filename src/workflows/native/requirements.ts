import type { Language } from '../../../content/index.ts';
import { isName } from '../../documents/names.ts';
import { textHash } from '../../engine/digest.ts';
import { type Finding, isRefusal } from '../../engine/finding.ts';
import { readDocument } from '../../store/documents.ts';
import { listFolder, readFile } from '../../store/files.ts';
import type { Project } from '../../store/project.ts';
import { remembered } from '../../store/remembered.ts';
import type { Requirements } from '../facts.ts';
import { BRIEF, canonicalPath } from './files.ts';
import type { Sources } from './parse-requirements.ts';

const LITTER = /^(?:\.|Thumbs\.db$|desktop\.ini$)|~$/;

export async function readRequirements(
  { root, config }: Project,
  folder: string,
  language: Language,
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
  const listed = listSpecs(root, `${folder}/specs`);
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
    hasSpecs: listed.capabilities.length > 0,
    findings: [...findings, ...listed.findings],
  };
  const parse = async () => (await import('./parse-requirements.ts')).parseRequirements(sources);
  return {
    ...(await remembered(root, 'requirements', sources, parse, remember)),
    documents: [{ path: briefPath, text: briefText ?? '' }, ...specs.map(({ path, text }) => ({ path, text }))],
    specs: specs.map(({ capability, source, text }) => {
      const path = canonicalPath(config, capability);
      const current = readFile(root, path);
      return {
        capability,
        source,
        text,
        canonical: { path, text: current, hash: current === null ? null : textHash(current) },
      };
    }),
  };
}

/** Any other file under specs/ would be silently left out of the requirements, so each is a finding. */
function listSpecs(root: string, folder: string): { capabilities: string[]; findings: Finding[] } {
  const capabilities: string[] = [];
  const findings: Finding[] = [];
  const entries = (inside: string) => listFolder(root, inside).filter(({ name }) => !LITTER.test(name));
  for (const entry of entries(folder)) {
    const path = `${folder}/${entry.name}`;
    if (!entry.isDirectory()) findings.push({ id: 'spec-misplaced', params: { folder }, path });
    for (const file of entry.isDirectory() ? entries(path) : []) {
      if (file.name === 'spec.md' && file.isFile() && isName(entry.name)) capabilities.push(entry.name);
      else if (file.name !== 'delta.yaml')
        findings.push({ id: 'spec-misplaced', params: { folder }, path: `${path}/${file.name}` });
    }
  }
  // On lower-case names this is the English collation's order, without the cost of loading it.
  return { capabilities: capabilities.sort(), findings };
}
