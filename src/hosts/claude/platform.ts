import { parseJson } from '../../documents/json.ts';
import { isRefusal } from '../../engine/finding.ts';
import { VERIFIER_AGENT } from '../../guard/events.ts';
import { userFolder } from '../home.ts';
import { passingIfMissing } from '../hook-call.ts';
import { matcherGroups, type Platform, type VerifierAgent, withFrontMatter } from '../platform.ts';

const SHELLS = 'Bash|PowerShell';
const MATCHERS = {
  PreToolUse: `^(Write|Edit|MultiEdit|NotebookEdit|${SHELLS}|Monitor|Agent|Task|SendMessage|mcp__.*)$`,
  PostToolUse: `${SHELLS}|AskUserQuestion`,
  PostToolUseFailure: SHELLS,
  UserPromptSubmit: null,
  SessionStart: null,
  SubagentStop: VERIFIER_AGENT,
  Stop: null,
};
/** Copilot runs these too, and fails closed. */
const entries = (command: string): Record<string, object> =>
  matcherGroups(MATCHERS, { command: passingIfMissing(command), timeout: 30 });

/** The very program that is calling, when it says which. Under a plain Node install the variable names Node. */
export function executable(): string {
  const own = process.env.CLAUDE_CODE_EXECPATH;
  return own && !/[/\\](?:node|bun)(?:\.exe)?$/.test(own) ? own : 'claude';
}

const verifierAgent: VerifierAgent = {
  path: `.claude/agents/${VERIFIER_AGENT}.md`,
  render: ({ body, ...agent }) => withFrontMatter({ ...agent, tools: 'Read, Grep, Glob' }, body),
};

export const claude: Platform = {
  id: 'claude',
  name: 'Claude Code',
  basis: 'run',
  dialect: 'claude',
  traces: ['.claude', 'CLAUDE.md'],
  skills: '.claude/skills',
  rule: { file: '.claude/rules/comet-workflow-guard.md' },
  verifierAgent,
  // Committed settings reach clones and worktrees. Local ones still apply when the agent starts in a subfolder.
  hookSettings: [
    { path: '.claude/settings.json', entries },
    { path: '.claude/settings.local.json', local: true, entries },
  ],
  namesSubagents: true,
  global() {
    const at = userFolder('.claude', 'CLAUDE_CONFIG_DIR');
    return {
      traces: [at()],
      skills: at('skills'),
      rule: { file: at('rules/comet-workflow-guard.md') },
      verifierAgent: { ...verifierAgent, path: at(`agents/${VERIFIER_AGENT}.md`) },
      hookSettings: [{ path: at('settings.json'), entries }],
    };
  },
  trust: 'trust-claude',
  shell: { marker: 'CLAUDECODE', session: 'CLAUDE_CODE_SESSION_ID' },
  headless: {
    // Leaving out the project's settings keeps its hooks, which the Builder could edit, out of the Verifier.
    launch: ({ prompt, schema, model }) => ({
      input: prompt,
      argv: [
        ...[executable(), '-p', '--output-format', 'json', '--json-schema', JSON.stringify(schema)],
        ...['--tools', 'Read,Grep,Glob', '--permission-mode', 'dontAsk', '--strict-mcp-config'],
        ...['--setting-sources', 'user', '--no-session-persistence', ...(model ? ['--model', model] : [])],
      ],
    }),
    answer(stdout) {
      const parsed = parseJson(stdout);
      if (isRefusal(parsed)) return stdout;
      const result = [parsed.data].flat().at(-1) as { structured_output?: unknown; result?: string } | null;
      return result?.structured_output ? JSON.stringify(result.structured_output) : (result?.result ?? stdout);
    },
  },
};
