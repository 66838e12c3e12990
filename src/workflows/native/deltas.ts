import * as v from 'valibot';
import { plainText } from '../../documents/line-ends.ts';
import {
  deltaFindings,
  isGenerated,
  operationsOf,
  parseNativeDelta,
  renderNativeDelta,
} from '../../documents/native-delta.ts';
import { bodyOf, splitSections } from '../../documents/spec-sections.ts';
import { conformYaml, parseYaml } from '../../documents/yaml.ts';
import { type Finding, isRefusal, type Refusal } from '../../engine/finding.ts';
import type { FileText } from '../../engine/workflow.ts';
import { readDocument } from '../../store/documents.ts';
import type { Site } from '../definition.ts';
import { ASSOCIATION, ASSOCIATION_SCHEMA, deltaPath } from './files.ts';
import { findBase } from './find-base.ts';

export interface Deltas {
  findings: Finding[];
  /** The deltas that are Comet's to write and are out of date. */
  writes: FileText[];
  /** For each capability with a delta, the first and last line of each section that its target leaves as it was. */
  untouched: Map<string, [number, number][]>;
}

const associationSchema = v.object({ schema: v.literal(ASSOCIATION_SCHEMA), capability: v.string() });

function readAssociation({ project, folder }: Site): { value: { capability: string } } | Refusal | null {
  const path = `${folder}/${ASSOCIATION}`;
  const text = readDocument(project.root, path);
  if (typeof text !== 'string') return text;
  const parsed = parseYaml(path, text);
  return isRefusal(parsed) ? parsed : conformYaml(associationSchema, parsed.data, path, text);
}

/** What a target changes is always worked out from its base, so no delta can hide an edit from the Verifier. */
export async function readDeltas(site: Site, specs: (FileText & { capability: string })[]): Promise<Deltas> {
  const deltas: Deltas = { findings: [], writes: [], untouched: new Map() };
  const association = readAssociation(site);
  if (isRefusal(association))
    deltas.findings.push(...association.findings, { id: 'association-broken', params: { name: site.state.name } });

  for (const { capability, ...spec } of specs) {
    const path = deltaPath(site.folder, capability);
    const text = readDocument(site.project.root, path);
    if (text === null && (isRefusal(association) || association?.value.capability !== capability)) continue;
    const base = await findBase(site, capability);
    const target = splitSections(spec.text);
    deltas.untouched.set(
      capability,
      target.flatMap(({ key, hash, line }, index) =>
        base?.sections.get(key) === hash ? [[line, (target[index + 1]?.line ?? Number.MAX_SAFE_INTEGER) - 1]] : [],
      ),
    );
    for (const section of target.filter(({ id, key, hash }) => id !== null && base?.sections.get(key) !== hash)) {
      const fault = section.isAmbiguous ? 'requirement-repeated' : bodyOf(section) ? null : 'requirement-empty';
      if (fault)
        deltas.findings.push({ id: fault, params: { id: section.id ?? '' }, path: spec.path, line: section.line });
    }

    if (isRefusal(text)) deltas.findings.push(...text.findings);
    else if (text !== null && !isGenerated(text)) {
      const delta = parseNativeDelta(path, text);
      const findings = isRefusal(delta)
        ? delta.findings
        : deltaFindings({ path, text, delta: delta.value }, { capability, target, base });
      if (findings.length) deltas.findings.push(...findings, { id: 'delta-optional', path });
    } else if (base) {
      const operations = operationsOf(base, target);
      const fresh = renderNativeDelta(capability, base, operations);
      if (text === null ? operations.length : plainText(text) !== fresh) deltas.writes.push({ path, text: fresh });
    }
  }
  return deltas;
}
