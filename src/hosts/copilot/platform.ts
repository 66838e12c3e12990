import path from 'node:path';
import { say } from '../../../content/index.ts';
import { VERIFIER_AGENT } from '../../guard/events.ts';
import { sharedSkills, userFolder } from '../home.ts';
import { COPILOT_HOOKS, passingIfMissing } from '../hook-call.ts';
import { type Platform, type VerifierAgent, withFrontMatter } from '../platform.ts';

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

const verifierAgent: VerifierAgent = {
  path: `.github/agents/${VERIFIER_AGENT}.agent.md`,
  render: ({ body, ...agent }) => withFrontMatter({ ...agent, tools: ['read', 'search'] }, body),
};

export const copilot: Platform = {
  id: 'github-copilot',
  aliases: ['copilot'],
  name: 'GitHub Copilot CLI',
  basis: 'run',
  dialect: 'copilot',
  traces: [
    '.github/copilot-instructions.md',
    '.github/instructions',
    '.github/agents',
    '.github/hooks',
    '.github/prompts',
    '.github/skills',
  ],
  skills: '.agents/skills',
  rule: { file: '.github/instructions/comet-workflow-guard.instructions.md', frontMatter: { applyTo: '**' } },
  verifierAgent,
  hookSettings: [{ path: COPILOT_HOOKS, defaults: { version: 1 }, entries }],
  alsoReads: ['.claude/skills', '.claude/rules/comet-workflow-guard.md', 'AGENTS.md', 'GEMINI.md'],
  global() {
    const at = userFolder('.copilot', 'COPILOT_HOME');
    return {
      traces: [at()],
      skills: sharedSkills(),
      rule: { blockIn: at('copilot-instructions.md') },
      verifierAgent: { ...verifierAgent, path: at(`agents/${VERIFIER_AGENT}.agent.md`) },
      hookSettings: [{ path: at('hooks/comet.json'), defaults: { version: 1 }, entries }],
    };
  },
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
