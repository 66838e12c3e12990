import { exists } from '../../store/files.ts';
import type { Write } from '../../store/transaction.ts';
import type { Site } from '../definition.ts';
import { NODES, type Node, SKILL_LOADS } from './files.ts';

/** The skills of each node as flow-comet names them, with the flow-kit stage that each stands for. */
const SKILLS: Record<Node, Record<string, string>> = {
  open: { change: '0-change.md', requirement: '1-requirement.md' },
  design: { design: '2-design.md' },
  plan: { task: '3-task.md' },
  execute: { dev: '4-dev.md' },
  'subagent-execute': { dev: '4-dev.md' },
  review: { test: '5-test.md', review: '6-review.md' },
  verify: { integration: '7-integration.md' },
  archive: { integration: '7-integration.md' },
};

/** A marker for each node that the change has reached. Comet gives the guidance itself, so nobody has to declare it. */
export function skillLoads({ project, folder, state }: Site, lyingIn = folder): Write[] {
  const at = new Date().toISOString();
  return NODES.slice(0, NODES.indexOf(state.phase as Node) + 1).flatMap((node) =>
    Object.entries(SKILLS[node]).flatMap(([name, protocol]) => {
      const skill = `flow-comet-${name}`;
      const file = `${SKILL_LOADS}/${node}-${skill}.json`;
      const text = `${JSON.stringify({ node, skill, protocol, at, auto: true })}\n`;
      return exists(project.root, `${lyingIn}/${file}`) ? [] : { path: `${folder}/${file}`, text };
    }),
  );
}
