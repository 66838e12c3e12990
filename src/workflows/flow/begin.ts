import { withFields } from '../../engine/transitions.ts';
import type { Definition } from '../definition.ts';
import { agentFiles, contextOf } from './context.ts';
import { flowArtifacts } from './files.ts';
import { scaffoldOf } from './templates.ts';

export const beginFlow: Definition['begin'] = async (site) => {
  const { project, folder, state } = site;
  const { changePath, requirementPath, contextPath } = flowArtifacts(folder);
  const { path, isNamed } = contextOf(project);
  const writesContext = !path && !isNamed;
  return {
    state: writesContext ? withFields(state, { context_sources: JSON.stringify(agentFiles(project.root)) }) : state,
    scaffold: [changePath, requirementPath, ...(writesContext ? [contextPath] : [])].map((file) =>
      scaffoldOf(site, file),
    ),
  };
};
