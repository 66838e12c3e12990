import type { Language } from '../../../content/index.ts';
import { numberAcceptance } from '../../documents/acceptance.ts';
import { type Brief, parseBrief } from '../../documents/brief.ts';
import { isPlaceholder } from '../../documents/content-rules.ts';
import { isName } from '../../documents/names.ts';
import { parseSpec } from '../../documents/spec.ts';
import { digest, textHash } from '../../engine/digest.ts';
import { type Finding, isRefusal } from '../../engine/finding.ts';
import type { Check } from '../../store/config.ts';
import { readDocument } from '../../store/documents.ts';
import { listFolder, readFile } from '../../store/files.ts';
import type { Project } from '../../store/project.ts';
import type { Requirements } from '../facts.ts';
import { BRIEF, canonicalPath } from './files.ts';

const LITTER = /^(?:\.|Thumbs\.db$|desktop\.ini$)|~$/;
const SHORTEST_REASON = 4;

export function readRequirements({ root, config }: Project, folder: string, language: Language): Requirements {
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
  const brief = parseBrief(briefPath, briefText ?? '', language);
  if (briefText !== null) findings.push(...brief.findings);

  const listed = listSpecs(root, `${folder}/specs`);
  const specs = listed.capabilities.flatMap((capability) => {
    const source = `specs/${capability}/spec.md`;
    const path = `${folder}/${source}`;
    const text = read(path);
    return text === null ? [] : { ...parseSpec(path, text), capability, source, path, text };
  });
  const acceptance = numberAcceptance({ path: briefPath, source: BRIEF, examples: brief.examples }, specs);
  findings.push(...listed.findings, ...specs.flatMap((spec) => spec.findings), ...acceptance.findings);
  if (briefText !== null && !listed.capabilities.length) findings.push(...exemptionFindings(brief, briefPath, folder));

  const checks = checkPlan(config.checks, brief.commands);
  const parts = {
    [BRIEF]: digest([brief.wording, brief.examples.length]),
    ...Object.fromEntries(specs.map(({ source, wording, scenarios }) => [source, digest([wording, scenarios.length])])),
    // A longer time limit asks for nothing different, so it needs no new confirmation.
    checks: digest(checks.map(({ id, run, cwd, inputs }) => [id, run, cwd ?? '.', inputs])),
  };
  return {
    hash: digest(parts),
    parts,
    wording: [brief, ...specs].flatMap(({ wording }) => wording).join('\n'),
    findings,
    acceptance: acceptance.items,
    checks,
    exemption: specs.length ? null : (brief.exemption?.reason ?? null),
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

function exemptionFindings({ exemption }: Brief, path: string, folder: string): Finding[] {
  if (!exemption) return [{ id: 'spec-missing', params: { folder }, path, line: 1 }];
  const { reason, line } = exemption;
  const isReasoned = !isPlaceholder(reason) && reason.length >= SHORTEST_REASON && !/^(?:none|n\/a)\W*$/i.test(reason);
  return isReasoned ? [] : [{ id: 'exemption-unreasoned', path, line }];
}

function checkPlan(configured: readonly Check[], commands: readonly string[]): Check[] {
  const extra = [...new Set(commands)].filter((run) => !configured.some((check) => check.run === run && !check.cwd));
  const taken = new Set(configured.map(({ id }) => id));
  let number = 0;
  const freeId = (): string => (taken.has(`brief-${++number}`) ? freeId() : `brief-${number}`);
  return [...configured, ...extra.map((run) => ({ id: freeId(), run }))];
}
