import type { Language } from '../../../content/index.ts';
import { message, type Refusal, refuse } from '../../engine/finding.ts';
import { findPlatform } from '../../hosts/platforms.ts';
import type { Agent, AgentSettings } from '../records.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { commandAgent } from './command.ts';
import type { Driver } from './driver.ts';
import { gemini } from './gemini.ts';
import { hostAgent } from './host-agent.ts';
import { opencode } from './opencode.ts';
import { qwen } from './qwen.ts';

const DRIVERS: Record<string, Driver> = { claude, codex, gemini, opencode, qwen };

/** The agent that the settings name. It starts nothing. `language` is that of the errors that it reports. */
export function agentFor(settings: AgentSettings, language: Language = 'en'): Agent | Refusal {
  const { agent, command } = settings;
  if (agent === 'command')
    return command ? commandAgent(command, settings, language) : refuse('usage', message('agent-needs-command'));
  const platform = findPlatform(agent);
  const driver = platform && DRIVERS[platform.id];
  if (driver && platform.headless)
    return hostAgent({ ...platform, headless: platform.headless }, driver, settings, language);
  const known = [...Object.keys(DRIVERS), 'command'].join(', ');
  return refuse('usage', message('agent-unsupported', { agent, known }));
}
