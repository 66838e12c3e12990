import { abridge, type Finding, isRefusal, message } from '../../engine/finding.ts';
import { exists } from '../../store/files.ts';
import { remembered } from '../../store/remembered.ts';
import type { Site } from '../definition.ts';
import type { Requirements, Trail } from '../facts.ts';
import { agentFiles, contextSources } from './context.ts';
import { flowArtifacts, otherDesigns } from './files.ts';
import type { Read, Sources } from './parse-requirements.ts';
import { readSource } from './templates.ts';

export function readOrExplain(root: string, path: string): Read {
  const source = readSource(root, path);
  return isRefusal(source) ? source.findings : (source ?? [{ id: 'brief-missing', path } satisfies Finding]);
}

export async function readRequirements(
  { project, folder, state }: Site,
  { remember = false } = {},
): Promise<Requirements & { trail: Pick<Trail, 'title' | 'findings'> }> {
  const { root, config } = project;
  const { changePath, requirementPath, designPath, tasksPath, testPath } = flowArtifacts(folder);
  const { lite, ui } = otherDesigns(folder);
  const read = (path: string): Read => readOrExplain(root, path);
  const sources: Sources = {
    name: state.name,
    language: state.language,
    checks: config.checks,
    change: read(changePath),
    requirement: read(requirementPath),
    design: read(exists(root, lite) && !exists(root, designPath) ? lite : designPath),
    uiDesign: exists(root, ui) ? read(ui) : [],
    tasks: read(tasksPath),
    test: read(testPath),
  };
  const parse = async () => (await import('./parse-requirements.ts')).parseRequirements(sources);
  const { title, findings, shown, ...parsed } = await remembered(root, 'requirements', sources, parse, remember);
  const texts = (...reads: Read[]) =>
    reads.flatMap((each) => (Array.isArray(each) ? [] : { path: each.path, text: each.text }));

  const unseen = Object.keys(parsed.parts).filter((part) => state.confirmed?.parts[part] !== parsed.parts[part]);
  const before = state.confirmed ? null : contextSources(state.fields);
  const now = before && agentFiles(root);
  const altered = Object.entries(before ?? {}).flatMap(([file, hash]) => (now?.[file] === hash ? [] : file));
  const details = [
    ...unseen.flatMap((part) => shown[part] ?? []),
    ...(altered.length ? [message('files-edited', { paths: abridge(altered) })] : []),
  ];
  return {
    ...parsed,
    findings: findings.open,
    specs: [],
    anchors: [],
    confirmation: { optional: false, details, ways: { confirm: {} } },
    documents: texts(sources.change, sources.requirement, sources.design, sources.uiDesign),
    plan: texts(sources.design, sources.tasks)
      .map(({ text }) => text)
      .join('\n'),
    trail: { title, findings },
  };
}
