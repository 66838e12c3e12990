import { type Finding, isRefusal } from '../../engine/finding.ts';
import { readFile } from '../../store/files.ts';
import { readMarkdown } from '../../store/read-markdown.ts';
import { remembered } from '../../store/remembered.ts';
import type { Site } from '../definition.ts';
import type { Requirements } from '../facts.ts';
import { listSpecs } from '../spec-files.ts';
import { classicArtifacts, classicLayout } from './files.ts';
import type { Sources } from './parse-requirements.ts';
import { isPreset, modesOf } from './settings.ts';

export async function readRequirements(
  { project, folder, state }: Site,
  { remember = false } = {},
): Promise<Requirements> {
  const { root, config } = project;
  const { fields } = state;
  const findings: Finding[] = [];
  const read = (path: string, required = true): { path: string; text: string } | null => {
    const text = readMarkdown(root, path);
    if (isRefusal(text)) findings.push(...text.findings);
    else if (text === null && required) findings.push({ id: 'brief-missing', path });
    return typeof text === 'string' ? { path, text } : null;
  };

  const paths = classicArtifacts(folder, state);
  const { capabilities, strays } = listSpecs(root, paths.specsDir);
  findings.push(...strays.map((path): Finding => ({ id: 'spec-misplaced', params: { folder }, path })));
  const isOpen = state.phase === 'open';
  const sources: Sources = {
    name: state.name,
    folder,
    language: state.language,
    kind: String(fields.workflow),
    isOpen,
    modes: { plain: modesOf(state, config, false), namingTests: modesOf(state, config, true) },
    asksWorkspace: !fields.isolation && state.workspace.isolation === 'current' && isOpen === isPreset(state),
    checks: config.checks,
    commands: [fields.build_command, fields.verify_command].filter((run) => typeof run === 'string'),
    skipsSpecs: /^\s*skip_specs\s*:\s*true\b/im.test(readFile(root, `${folder}/.openspec.yaml`) ?? ''),
    proposal: read(paths.proposalPath),
    // An escalated preset has none, and its design document says more.
    design: read(paths.designPath, isOpen && !isPreset(state)),
    tasks: read(paths.tasksPath),
    designDoc: isOpen || isPreset(state) ? null : read(paths.designDocPath, state.phase === 'design'),
    deltas: capabilities.flatMap((capability) => {
      const delta = read(`${paths.specsDir}/${capability}/spec.md`);
      const path = `${classicLayout(config).specs}/${capability}/spec.md`;
      return delta ? { ...delta, capability, canonical: { path, text: readFile(root, path) } } : [];
    }),
    findings,
  };
  const parse = async () => (await import('./parse-requirements.ts')).parseRequirements(sources);
  const { proposal, design, tasks, designDoc, deltas } = sources;
  const documents = [proposal, design, tasks, designDoc, ...deltas].flatMap((file) =>
    file ? { path: file.path, text: file.text } : [],
  );
  return {
    ...(await remembered(root, 'requirements', sources, parse, remember)),
    documents,
    plan: [...documents.map(({ text }) => text), readFile(root, paths.planPath)].join('\n'),
  };
}
