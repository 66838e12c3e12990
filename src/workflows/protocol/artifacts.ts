import fs from 'node:fs';
import path from 'node:path';
import { RECORDS } from '../../documents/protocol-faults.ts';
import type { Artifact, Route } from '../../documents/protocol-route.ts';
import { sha256, textHash } from '../../engine/digest.ts';
import { type Finding, isRefusal } from '../../engine/finding.ts';
import type { FileText } from '../../engine/workflow.ts';
import { readDocument } from '../../store/documents.ts';
import { ifReadable, realPath, relativeTo } from '../../store/files.ts';
import { findPaths } from '../../store/find-paths.ts';
import { withContents } from '../../store/globs.ts';
import { isUnder } from '../../store/paths.ts';
import { readMarkdown } from '../../store/read-markdown.ts';
import { ARTIFACTS } from '../check-notes.ts';
import type { Site } from '../definition.ts';
import { passedNodes } from './progress.ts';

const MARKDOWN = /\.(?:md|markdown)$/i;

export const globsOf = (artifact: Artifact, folder: string): string[] =>
  artifact.path.map((each) => (artifact.in === 'change' ? `${folder}/${each}` : each));

const sizeOf = (root: string, file: string): number | null => {
  const stat = ifReadable(() => fs.statSync(path.join(root, file)));
  return stat?.isFile() ? stat.size : null;
};

/** The files that stand for an artifact. Comet's own records never do, nor does a link out of the project. */
function filesOf({ project: { root }, folder }: Site, artifact: Artifact): string[] {
  const isRecord = (file: string): boolean =>
    RECORDS.some((record) => file === `${folder}/${record}`) || isUnder(file, `${folder}/${ARTIFACTS}`);
  const found = withContents(globsOf(artifact, folder)).flatMap((glob) => findPaths(root, glob));
  return [...new Set(found)].filter(
    (file) => !isRecord(file) && sizeOf(root, file) !== null && relativeTo(root, realPath(path.join(root, file))),
  );
}

/** The artifacts in the change's folder, which no snapshot covers. */
function ownFiles(site: Site, { nodes }: Route): string[] {
  const artifacts = nodes.flatMap((node) => node.artifacts.filter((artifact) => artifact.in === 'change'));
  return [...new Set(artifacts.flatMap((artifact) => filesOf(site, artifact)))].sort();
}

export function artifactTexts(site: Site, route: Route): FileText[] {
  return ownFiles(site, route).flatMap((file) => {
    const text = readDocument(site.project.root, file);
    return typeof text === 'string' ? { path: file, text } : [];
  });
}

/** Each one's hash, by its path in the change's folder. */
export function artifactVersions(site: Site, route: Route): Record<string, string> {
  const { root } = site.project;
  const hashOf = (file: string): string => {
    const text = readDocument(root, file);
    return typeof text === 'string'
      ? textHash(text)
      : sha256(ifReadable(() => fs.readFileSync(path.join(root, file))) ?? '');
  };
  return Object.fromEntries(
    ownFiles(site, route).map((file) => [file.slice(site.folder.length + 1), hashOf(file).slice(0, 16)]),
  );
}

async function faultsOf(site: Site, artifact: Artifact): Promise<Finding[]> {
  const { root } = site.project;
  const files = filesOf(site, artifact);
  if (!files.length) return [{ id: 'protocol-artifact-missing', path: globsOf(artifact, site.folder).join(' | ') }];
  const { artifactFindings } = await import('../../documents/protocol-artifact.ts');
  return files.flatMap((file): Finding[] => {
    if (!artifact.sections.length && !MARKDOWN.test(file))
      return files.some((each) => sizeOf(root, each)) ? [] : [{ id: 'protocol-artifact-empty', path: file }];
    const text = readMarkdown(root, file) ?? '';
    return isRefusal(text) ? text.findings : artifactFindings(file, text, artifact.sections);
  });
}

/** What is lacking, by node: in the node at hand, or after the last one, in all that were passed. */
export async function artifactFaults(site: Site, route: Route): Promise<{ node: string; findings: Finding[] }[]> {
  const current = route.nodes.find(({ id }) => id === site.state.phase);
  const faults = await Promise.all(
    (current ? [current] : passedNodes(route, site.state)).map(async ({ id, artifacts }) => ({
      node: id,
      findings: (await Promise.all(artifacts.map((artifact) => faultsOf(site, artifact)))).flat(),
    })),
  );
  return faults.filter(({ findings }) => findings.length);
}
