import { say } from '../../content/index.ts';
import { mermaidOf } from '../documents/protocol-graph.ts';
import { edgesOf, type Route } from '../documents/protocol-route.ts';
import { isRefusal, message, type Refusal, refuse } from '../engine/finding.ts';
import type { Project } from '../store/project.ts';
import { PROTOCOLS, protocolNames } from '../workflows/protocol/names.ts';
import { installedSkills } from '../workflows/protocol/skills.ts';
import { protocolFile, readProtocol } from '../workflows/protocol/source.ts';
import { WORKFLOWS } from '../workflows/registry.ts';
import { proceed, type Report } from './report.ts';

const DESCRIPTION_LENGTH = 160;

function routeNamed(project: Project, wanted: string): { path: string; route: Route } | Refusal {
  const path = protocolFile(project.root, wanted) ?? refuse('usage', { id: 'protocol-missing', path: wanted });
  if (isRefusal(path)) return path;
  const route = readProtocol(project, path);
  return isRefusal(route) ? route : { path, route };
}

export function validateProtocol(project: Project, wanted: string): Report | Refusal {
  const found = routeNamed(project, wanted);
  if (isRefusal(found)) return { ...found, summary: message('protocol-invalid') };
  const { path, route } = found;
  // A built-in workflow of the same name would win under --workflow.
  const isShadowed = WORKFLOWS.some(({ id, presets }) => [id, ...presets].includes(wanted));
  return {
    summary: message('protocol-valid', { path, nodes: route.nodes.map(({ id }) => id).join(', ') }),
    data: { path, protocol: route },
    continuation: proceed('new', ['new', '<name>', '--workflow', isShadowed ? path : wanted]),
  };
}

export function drawProtocol(project: Project, wanted: string): Report | Refusal {
  const found = routeNamed(project, wanted);
  if (isRefusal(found)) return { ...found, summary: message('protocol-invalid') };
  const mermaid = mermaidOf(found.route, say(project.language, message('protocol-edge-failure')));
  return {
    summary: message('protocol-text', { text: mermaid }),
    data: { mermaid, edges: found.route.nodes.flatMap(edgesOf) },
  };
}

/** A broken protocol is listed as broken, and hides no other. */
export function listProtocols(project: Project): Report {
  const protocols = protocolNames(project.root).map((name) => {
    const found = routeNamed(project, name);
    if (isRefusal(found)) return { name, valid: false, path: found.findings[0]?.path };
    return {
      name,
      valid: true,
      path: found.path,
      goal: found.route.goal,
      nodes: found.route.nodes.map(({ id }) => id),
    };
  });
  return {
    summary: message('protocol-count', { count: protocols.length, folder: PROTOCOLS }),
    details: protocols.map(({ name, goal, nodes }) =>
      nodes
        ? message('protocol-row', { name, text: goal ?? nodes.join(', ') })
        : message('protocol-row-invalid', { name }),
    ),
    data: { protocols },
  };
}

export function listSkills({ root }: Project): Report {
  const skills = installedSkills(root);
  const short = (text: string): string =>
    text.length > DESCRIPTION_LENGTH ? `${text.slice(0, DESCRIPTION_LENGTH)}…` : text;
  return {
    summary: message('protocol-skill-count', { count: skills.length }),
    details: skills.map(({ name, description }) => message('protocol-row', { name, text: short(description) || '-' })),
    data: { skills },
  };
}
