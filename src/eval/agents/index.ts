import type { Language } from '../../../content/index.ts';
import { message, type Refusal, refuse } from '../../engine/finding.ts';
import type { Agent, AgentSettings } from '../records.ts';
import { commandAgent } from './command.ts';

/** The agent that the settings name. It starts nothing. `language` is that of the errors that it reports. */
export function agentFor(settings: AgentSettings, language: Language = 'en'): Agent | Refusal {
  const { agent, command } = settings;
  if (agent !== 'command') return refuse('usage', message('agent-unsupported', { agent, known: 'command' }));
  return command ? commandAgent(command, settings, language) : refuse('usage', message('agent-needs-command'));
}
