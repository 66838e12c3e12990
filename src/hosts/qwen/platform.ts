import { parseJson } from '../../documents/json.ts';
import { isRefusal } from '../../engine/finding.ts';
import { VERIFIER_AGENT } from '../../guard/events.ts';
import { sharedSkills, userFolder } from '../home.ts';
import { type HookSettings, matcherGroups, type Platform, type VerifierAgent, withFrontMatter } from '../platform.ts';

const MATCHERS = {
  PreToolUse: '^(write_file|edit|notebook_edit|run_shell_command|monitor|agent|send_message|mcp__.*)$',
  PostToolUse: '^(run_shell_command|ask_user_question)$',
  PostToolUseFailure: '^run_shell_command$',
  UserPromptSubmit: null,
  SessionStart: null,
  SubagentStop: VERIFIER_AGENT,
};

/** What the approval mode leaves on offer, besides reading. Safe mode ignores a list of the tools to keep. */
const OTHER_TOOLS = [
  ...['agent', 'list_agents', 'send_message', 'task_stop', 'skill', 'tool_search', 'tool_call'],
  ...['cron_create', 'cron_delete', 'cron_list', 'loop_wakeup', 'get_goal', 'update_goal'],
  ...['enter_worktree', 'exit_worktree', 'record_artifact', 'report_findings'],
  ...['web_fetch', 'read_mcp_resource', 'zoom_image'],
];

const verifierAgent: VerifierAgent = {
  path: `.qwen/agents/${VERIFIER_AGENT}.md`,
  render: ({ body, ...agent }) => withFrontMatter({ ...agent, tools: ['read_file', 'grep_search', 'glob'] }, body),
};

const settings: HookSettings = {
  path: '.qwen/settings.json',
  // Without it, Qwen rewrites the file when it starts, which the next gate would report.
  defaults: { $version: 4 },
  entries: (command) => matcherGroups(MATCHERS, { command, timeout: 30 }),
};

export const qwen: Platform = {
  id: 'qwen',
  name: 'Qwen Code',
  basis: 'run',
  dialect: 'qwen',
  traces: ['.qwen', 'QWEN.md'],
  skills: '.agents/skills',
  rule: { file: '.qwen/rules/comet-workflow-guard.md' },
  verifierAgent,
  hookSettings: [settings],
  // It keeps a skill's arguments there, which would enter the scope and bring the conversation to the Verifier.
  ignores: { '.qwen/.gitignore': ['/tmp/'] },
  alsoReads: ['AGENTS.md'],
  global() {
    const at = userFolder('.qwen', 'QWEN_HOME');
    return {
      traces: [at()],
      skills: sharedSkills(),
      rule: { file: at('rules/comet-workflow-guard.md') },
      verifierAgent: { ...verifierAgent, path: at(`agents/${VERIFIER_AGENT}.md`) },
      hookSettings: [{ ...settings, path: at('settings.json') }],
    };
  },
  trust: 'trust-qwen',
  shell: { marker: 'QWEN_CODE', session: 'QWEN_CODE_SESSION_ID' },
  headless: {
    // Safe mode leaves out the project's permissions, hooks and servers. With nobody to ask, writing is then refused.
    launch: ({ prompt, schema, model }) => ({
      input: prompt,
      argv: [
        ...['qwen', '--safe-mode', '--approval-mode', 'default', '--exclude-tools', OTHER_TOOLS.join()],
        ...['--output-format', 'json', '--json-schema', JSON.stringify(schema), '--no-chat-recording'],
        ...(model ? ['--model', model] : []),
      ],
    }),
    answer(stdout) {
      const parsed = parseJson(stdout);
      if (isRefusal(parsed)) return stdout;
      // Under a schema, the last message's result is the structured answer as JSON.
      return ([parsed.data].flat().at(-1) as { result?: string } | null)?.result ?? stdout;
    },
  },
};
