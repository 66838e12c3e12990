import { readContent } from '../../../content/index.ts';
import { parseDesignDoc, withFrontMatterValues } from '../../documents/design-doc.ts';
import { parseTasks, tick } from '../../documents/tasks.ts';
import { type Finding, isRefusal, message } from '../../engine/finding.ts';
import type { FileText } from '../../engine/workflow.ts';
import { exists, readFile } from '../../store/files.ts';
import { readMarkdown } from '../../store/read-markdown.ts';
import type { ReadFact, Revision, Site } from '../definition.ts';
import type { OwnFacts } from '../facts.ts';
import { classicArtifacts, classicLayout, openSpecHome } from './files.ts';
import { handoffPackage, handoffSources, isHandoffCurrent } from './handoff.ts';
import { setting } from './settings.ts';

/** The hash that the design document names. The change's own design.md is part of that hash, so it cannot name it. */
function hashNamedBy({ folder, state }: Site, text: string): string | null {
  const { designDocPath, designPath } = classicArtifacts(folder, state);
  return designDocPath === designPath ? null : parseDesignDoc(designDocPath, text, state.name).handoffHash;
}

/** The handoff package for the documents as they are, and the fields and front matter that must name it. */
export function prepareHandoff(site: Site): OwnFacts['design']['fresh'] {
  const { project, folder, state } = site;
  const { root, config } = project;
  const { name, language } = state;
  const compression = setting('context_compression', state.fields, config);
  const { writes, hash, context } = handoffPackage({
    name,
    folder,
    language,
    compression,
    sources: handoffSources(root, folder),
  });
  const { designDocPath: path } = classicArtifacts(folder, state);
  // One that cannot be read is left alone, and the gate says why.
  const text = readMarkdown(root, path);
  if (text === null && state.phase === 'design') {
    const frontMatter = {
      comet_change: name,
      role: 'technical-design',
      canonical_spec: 'openspec',
      handoff_hash: hash,
    };
    writes.push({ path, text: withFrontMatterValues(readContent(language, 'classic/design-doc.md'), frontMatter) });
  } else if (typeof text === 'string' && hashNamedBy(site, text) !== null) {
    writes.push({ path, text: withFrontMatterValues(text, { handoff_hash: hash }) });
  }
  return {
    writes,
    fields: { handoff_hash: hash, handoff_context: context, ...(state.phase === 'design' && { design_doc: path }) },
  };
}

/** Archiving writes into the plan's front matter, so that must be YAML. */
function unmarkable(path: string, plan: string): Finding[] {
  try {
    withFrontMatterValues(plan, { 'archived-with': 'x' });
    return [];
  } catch (error) {
    return [{ id: 'yaml-invalid', params: { reason: (error as Error).message.split('\n')[0] ?? '' }, path, line: 1 }];
  }
}

const READERS: { [Name in keyof OwnFacts]?: (site: Site, fact: ReadFact) => Promise<OwnFacts[Name]> } = {
  targets: async () => [],
  async tasks({ project, folder, state }) {
    const { tasksPath, planPath } = classicArtifacts(folder, state);
    const open = parseTasks(readFile(project.root, tasksPath) ?? '').filter(({ done }) => !done);
    const plan = readMarkdown(project.root, planPath) ?? '';
    const planFindings = isRefusal(plan) ? plan.findings : unmarkable(planPath, plan);
    return { path: tasksPath, open, planPath, hasPlan: isRefusal(plan) || plan.trim() !== '', planFindings };
  },

  async design(site) {
    const { project, folder, state } = site;
    const { designDocPath: path } = classicArtifacts(folder, state);
    const text = readFile(project.root, path) ?? '';
    const { handoff_hash: recorded, handoff_context: context } = state.fields;
    const hashes = [recorded, hashNamedBy(site, text) ?? recorded];
    const isCurrent =
      exists(project.root, String(context)) &&
      hashes.every((hash) => isHandoffCurrent(project.root, folder, String(hash)));
    return { path, text, isCurrent, fresh: prepareHandoff(site) };
  },

  async merge({ project, folder, state }, fact) {
    const { specs, documents } = await fact('requirements');
    const deltas = specs.flatMap(({ capability, source }) => {
      const document = documents.find(({ path }) => path === `${folder}/${source}`);
      return document ? { capability, ...document } : [];
    });
    const { mergeDeltas } = await import('./merge.ts');
    const request = { root: project.root, home: openSpecHome(project.config), name: state.name, deltas };
    const merged = await mergeDeltas(request, !project.isReadOnly);
    const isNew = (capability: string): boolean =>
      !exists(project.root, `${classicLayout(project.config).specs}/${capability}/spec.md`);
    const pointsAtCanonical = merged.findings.some(({ path }) =>
      path?.startsWith(`${classicLayout(project.config).specs}/`),
    );
    const findings = [...merged.findings, ...(pointsAtCanonical ? [message('canonical-closed')] : [])];
    return { ...merged, findings, created: deltas.map(({ capability }) => capability).filter(isNew) };
  },
};

export function readOwnFact<Name extends keyof OwnFacts>(
  name: Name,
  site: Site,
  fact: ReadFact,
): Promise<OwnFacts[Name]> {
  return READERS[name]?.(site, fact) as Promise<OwnFacts[Name]>;
}

/** The merged specs, and the marks that tie the design and the plan to the archive. */
export async function revisions(
  { project, folder, state }: Site,
  fact: ReadFact,
  archiveName: string,
): Promise<Revision[]> {
  const { designDocPath, planPath } = classicArtifacts(folder, state);
  const marks = {
    [designDocPath]: { status: 'final', 'archived-with': archiveName },
    [planPath]: { 'archived-with': archiveName },
  };
  const marked = Object.entries(marks).flatMap(([path, values]) => {
    const before = readFile(project.root, path);
    return before === null
      ? []
      : { path, before, after: withFrontMatterValues(before, values as Record<string, string>) };
  });
  return [...(await fact('merge')).specs, ...marked];
}

export function taskDone({ project, folder, state }: Site, task: string): FileText[] {
  const { tasksPath: path } = classicArtifacts(folder, state);
  return [{ path, text: tick(readFile(project.root, path) ?? '', task) }];
}
