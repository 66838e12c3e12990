import { parseJson } from '../../documents/json.ts';
import { isRefusal } from '../../engine/finding.ts';
import { VERIFIER_AGENT } from '../../guard/events.ts';
import type { Platform } from '../platform.ts';

export const claude: Platform = {
  id: 'claude',
  name: 'Claude Code',
  skills: '.claude/skills',
  rule: '.claude/rules/comet-workflow-guard.md',
  verifierAgent: { path: `.claude/agents/${VERIFIER_AGENT}.md`, frontMatter: { tools: 'Read, Grep, Glob' } },
  hook: {
    shared: '.claude/settings.json',
    local: '.claude/settings.local.json',
    events: {
      PreToolUse: 'Write|Edit|MultiEdit|NotebookEdit|Agent|Task',
      PostToolUse: 'AskUserQuestion',
      UserPromptSubmit: null,
      SessionStart: null,
      SubagentStop: VERIFIER_AGENT,
      Stop: null,
    },
  },
  shell: { marker: 'CLAUDECODE', session: 'CLAUDE_CODE_SESSION_ID' },
  headless: {
    // Leaving out the project's settings keeps its hooks, which the Builder could edit, out of the Verifier.
    argv: ({ schema, model }) => [
      ...['claude', '-p', '--output-format', 'json', '--json-schema', JSON.stringify(schema)],
      ...['--tools', 'Read,Grep,Glob', '--permission-mode', 'dontAsk', '--strict-mcp-config'],
      ...['--setting-sources', 'user', '--no-session-persistence', ...(model ? ['--model', model] : [])],
    ],
    answer(stdout) {
      const parsed = parseJson(stdout);
      if (isRefusal(parsed)) return stdout;
      const result = [parsed.data].flat().at(-1) as { structured_output?: unknown; result?: string } | null;
      return result?.structured_output ? JSON.stringify(result.structured_output) : (result?.result ?? stdout);
    },
  },
};
