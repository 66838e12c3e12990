import { readContent } from '../../../content/index.ts';
import { withFields } from '../../engine/transitions.ts';
import type { Definition } from '../definition.ts';
import { classicArtifacts } from './files.ts';
import { setting } from './settings.ts';

export const beginClassic: Definition['begin'] = async ({ project, folder, state: blank }, preset) => {
  const { config } = project;
  const { language } = blank;
  // Copied in now, so that the change behaves the same on every machine.
  const state = withFields(blank, {
    workflow: preset ?? 'full',
    auto_transition: setting('auto_transition', {}, config),
    context_compression: setting('context_compression', {}, config),
    review_mode: preset ? 'off' : setting('review_mode', {}, config),
    ...(preset && { build_mode: 'direct', tdd_mode: 'direct', verify_mode: 'light' }),
    branch_status: 'pending',
  });
  const { proposalPath, designPath, tasksPath } = classicArtifacts(folder, state);
  const template = (name: string): string => readContent(language, `classic/${name}.md`);
  const scaffold = [
    { path: proposalPath, text: template(preset === 'hotfix' ? 'hotfix-proposal' : 'proposal') },
    ...(preset ? [] : [{ path: designPath, text: template('design') }]),
    { path: tasksPath, text: template(preset ? 'preset-tasks' : 'tasks') },
    { path: `${folder}/.openspec.yaml`, text: `schema: spec-driven\ncreated: ${state.created_at.slice(0, 10)}\n` },
  ];
  return { state, scaffold };
};
