import { folderRow, MARKDOWN_RULE, RULE } from '../folder-row.ts';
import { userFolder } from '../home.ts';
import { matcherGroups } from '../platform.ts';

const MATCHERS = {
  PreToolUse: '^(write|search_replace|apply_patch|run_terminal_command|.*__.*)$',
  PostToolUse: '^run_terminal_command$',
};

export const grok = folderRow({
  id: 'grok',
  name: 'Grok',
  basis: 'documented',
  dialect: 'grok',
  folder: '.grok',
  home: () => userFolder('.grok', 'GROK_HOME'),
  rule: MARKDOWN_RULE,
  hook: { path: 'hooks/comet.json', entries: (command) => matcherGroups(MATCHERS, { command, timeout: 30 }) },
  alsoReads: ['.agents/skills', '.claude/skills', `.claude/rules/${RULE}.md`, 'AGENTS.md'],
  trust: 'trust-grok',
});
