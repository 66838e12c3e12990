import path from 'node:path';
import { say } from '../../../content/index.ts';
import { VERIFIER_AGENT } from '../../guard/events.ts';
import { passingIfMissing } from '../hook-call.ts';
import { type Platform, withFrontMatter } from '../platform.ts';

const SHELLS = 'bash|powershell';
/** Matchers are anchored. Only an MCP tool has a hyphen in its name. */
const MATCHERS = {
  preToolUse: `create|edit|apply_patch|str_replace_editor|${SHELLS}|task|write_agent|.*-.*`,
  postToolUse: `${SHELLS}|ask_user`,
  userPromptSubmitted: null,
  sessionStart: null,
  subagentStop: null,
};

function entries(command: string): Record<string, object> {
  const call = passingIfMissing(command);
  const hook = { type: 'command', bash: call, powershell: call, timeoutSec: 30 };
  return Object.fromEntries(
    Object.entries(MATCHERS).map(([event, matcher]) => [event, { ...hook, ...(matcher && { matcher }) }]),
  );
}

export const copilot: Platform = {
  id: 'copilot',
  name: 'GitHub Copilot CLI',
  traces: ['.github/copilot-instructions.md', '.github/instructions', '.github/agents', '.github/hooks'],
  skills: '.agents/skills',
  rule: { file: '.github/instructions/comet-workflow-guard.instructions.md', frontMatter: { applyTo: '**' } },
  verifierAgent: {
    path: `.github/agents/${VERIFIER_AGENT}.agent.md`,
    render: ({ body, ...agent }) => withFrontMatter({ ...agent, tools: ['read', 'search'] }, body),
  },
  hookSettings: [{ path: '.github/hooks/comet.json', defaults: { version: 1 }, entries }],
  trust: 'trust-copilot',
  shell: { marker: 'COPILOT_CLI', session: 'COPILOT_AGENT_SESSION_ID' },
  headless: {
    // It would run a trusted project's hooks, which the Builder can write, so it starts in a temporary folder.
    launch: ({ root, language, prompt, model, keep }) => ({
      input: `${say(language, { id: 'verifier-elsewhere', params: { root } })}\n\n${prompt}`,
      argv: [
        ...['copilot', '--silent', '--available-tools=view,grep,rg,glob', '--no-custom-instructions'],
        ...['-C', path.dirname(keep('empty', '')), '--add-dir', root],
        ...['--disable-builtin-mcps', ...(model ? ['--model', model] : [])],
      ],
    }),
    answer: (stdout) => stdout,
    // Its shell drops the variables that name the user's provider, so a nested start would fail or use another one.
    nests: () => false,
  },
};
