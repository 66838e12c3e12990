import { parseJson } from '../../documents/json.ts';
import { isRefusal } from '../../engine/finding.ts';
import { VERIFIER_AGENT } from '../../guard/events.ts';
import { RUNTIME } from '../../store/paths.ts';
import { userFolder } from '../home.ts';
import { passingIfMissing } from '../hook-call.ts';
import { type HookSettings, matcherGroups, type Platform, type VerifierAgent, withFrontMatter } from '../platform.ts';

const MATCHERS = {
  BeforeTool: '^(write_file|replace|run_shell_command|invoke_agent|mcp_.*)$',
  AfterTool: '^(run_shell_command|invoke_agent|ask_user)$',
  BeforeAgent: null,
  SessionStart: null,
};
const TIMEOUT_MS = 30_000;
const READING_TOOLS = ['read_file', 'glob', 'grep_search', 'list_directory'];

/** Plan mode will not do: a headless model may leave it unasked. These priorities outrank every setting's. */
const READ_ONLY_POLICY = `[[rule]]
toolName = "*"
decision = "deny"
priority = 998

[[rule]]
toolName = ${JSON.stringify(READING_TOOLS)}
decision = "allow"
priority = 999
`;

const verifierAgent: VerifierAgent = {
  path: `.gemini/agents/${VERIFIER_AGENT}.md`,
  render: ({ body, ...agent }) => withFrontMatter({ ...agent, tools: READING_TOOLS }, body),
};

const settings: HookSettings = {
  path: '.gemini/settings.json',
  entries: (command) =>
    matcherGroups(MATCHERS, { name: 'comet', command: passingIfMissing(command), timeout: TIMEOUT_MS }),
};

export const gemini: Platform = {
  id: 'gemini',
  name: 'Gemini CLI',
  basis: 'run',
  dialect: 'gemini',
  traces: ['.gemini', 'GEMINI.md'],
  skills: '.agents/skills',
  rule: { blockIn: 'GEMINI.md' },
  verifierAgent,
  hookSettings: [settings],
  // It will not read a file that git ignores, and its Verifier subagent must read the packet.
  ignores: { '.geminiignore': [`!/${RUNTIME}/`, `/${RUNTIME}/**`, `!/${RUNTIME}/**/`, `!/${RUNTIME}/**/packet.md`] },
  global() {
    // The variable stands in for the home folder. Antigravity keeps its own files in .gemini too.
    const home = userFolder('', 'GEMINI_CLI_HOME');
    const at = (file: string): string => home(`.gemini/${file}`);
    return {
      traces: [at('settings.json')],
      skills: home('.agents/skills'),
      rule: { blockIn: at('GEMINI.md') },
      verifierAgent: { ...verifierAgent, path: at(`agents/${VERIFIER_AGENT}.md`) },
      hookSettings: [{ ...settings, path: at('settings.json') }],
    };
  },
  trust: 'trust-gemini',
  shell: { marker: 'GEMINI_CLI' },
  headless: {
    // From its own shell it starts only with --prompt, which it appends to its input. That takes the last line.
    launch: ({ prompt, model, keep }) => ({
      input: prompt.slice(0, prompt.lastIndexOf('\n')),
      // Settings are read before --skip-trust applies, so the project's, with their hooks and servers, stay out.
      env: { GEMINI_CLI_TRUST_WORKSPACE: 'false' },
      argv: [
        ...['gemini', '--skip-trust', '--output-format', 'json', '--approval-mode', 'default'],
        ...['--policy', keep('read-only.toml', READ_ONLY_POLICY), '--extensions', 'none'],
        ...[`--prompt=${prompt.slice(prompt.lastIndexOf('\n') + 1)}`, ...(model ? ['--model', model] : [])],
      ],
    }),
    answer(stdout) {
      const parsed = parseJson(stdout);
      return isRefusal(parsed) ? stdout : ((parsed.data as { response?: string } | null)?.response ?? stdout);
    },
  },
};
