import { readContent } from '../../../content/index.ts';
import type { Context } from '../../changes/context.ts';
import { createChange } from '../../changes/create.ts';
import { nameRefusal } from '../../changes/place.ts';
import type { Report } from '../../changes/report.ts';
import { routeFor } from '../../documents/protocol-route.ts';
import { parseProtocol } from '../../documents/protocol-text.ts';
import { lintSkill } from '../../documents/skill.ts';
import { isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import { agentFor } from '../../eval/agents/index.ts';
import { SKILLS } from '../../hosts/skills.ts';
import { hookCommand } from '../../install/hook-command.ts';
import { compileProtocol } from '../../workflows/protocol/compile.ts';
import { pinOf } from '../../workflows/protocol/pin.ts';
import { throughCreator } from './views.ts';

const PROTOCOL_FILE = 'creator/protocol.yaml';

/** A name that SKILL.md could not have would otherwise show only after the runs of red. */
function skillNameRefusal(name: string): Refusal | null {
  if (Object.hasOwn(SKILLS, name)) return refuse('usage', message('creator-name-taken', { name }));
  const faults = lintSkill(`${name}/SKILL.md`, `---\nname: "${name}"\ndescription: A skill\n---\n`);
  return faults.length ? refuse('usage', ...faults.map(({ id, params }) => message(id, params))) : null;
}

/** The agent is pinned with the protocol, so it is checked now. A command's program comes later, with the scenarios. */
function agentRefusal(agent: string | undefined): Refusal | null {
  const found = agent && agent !== 'command' && agentFor({ agent, model: null, baseUrl: null, command: null });
  return isRefusal(found) ? found : null;
}

export async function startSkill(
  context: Context,
  name: string,
  { goal, agent }: { goal: string | undefined; agent: string | undefined },
): Promise<Report | Refusal> {
  const refusal = nameRefusal(name) ?? skillNameRefusal(name) ?? agentRefusal(agent);
  if (refusal) return refusal;
  const { root, language } = context.project;
  const check = `${hookCommand(root, 'project').program} creator check ${name}${agent ? ` --agent ${agent}` : ''}`;
  const text = readContent(language, PROTOCOL_FILE).replaceAll('<check>', () => JSON.stringify(check));
  const parsed = parseProtocol(PROTOCOL_FILE, text, { hasSkill: () => false, hasCheck: () => false });
  if (isRefusal(parsed)) return parsed;
  const route = routeFor(parsed, name);
  const [first] = route.nodes;
  if (goal && first) {
    route.goal = goal.trim();
    // Whoever resumes the change is shown the node, and not the protocol's goal.
    first.instructions = `"${route.goal}" ${first.instructions}`;
  }
  return throughCreator(
    await createChange(context, name, 'flow', {}, { found: compileProtocol(pinOf(route)), language }),
  );
}
