import { type FolderRow, folderRow, MARKDOWN_RULE } from '../folder-row.ts';
import { userFolder } from '../home.ts';
import { type HookSettings, matcherGroups, type Platform } from '../platform.ts';

// Hosts that take Claude Code's payloads and replies. None registers the prompt event: no run has shown that only a
// user can fire it, and a false turn would vouch for an approval.

const FILE_TOOLS = 'Write|Edit|MultiEdit|NotebookEdit';

/** `shells` and `writers` are the names of the host's own tools. */
function entries(shells: string, writers = FILE_TOOLS, limit: object = { timeout: 30 }): HookSettings['entries'] {
  const matchers = { PreToolUse: `^(${writers}|${shells}|mcp__.*)$`, PostToolUse: `^(${shells})$`, SessionStart: null };
  return (command) => matcherGroups(matchers, { command, ...limit });
}

const buddyHook = {
  path: 'settings.json',
  entries: entries('Bash|PowerShell|execute_command', `${FILE_TOOLS}|write_to_file|replace_in_file`),
};
const traeHook: HookSettings = {
  path: 'hooks.json',
  defaults: { version: 1 },
  // Both editions read one file in a project, so they must agree on its entry.
  entries: (command) => entries('RunCommand')(command.replace(/trae-cn$/, 'trae')),
};
const zcodeHook: HookSettings = {
  path: 'config.json',
  // ZCode discards the whole file if an event lies directly under `hooks`.
  nested: { key: 'events', defaults: { enabled: true } },
  entries: entries('Bash', FILE_TOOLS, { timeoutMs: 30_000 }),
};
const rule = MARKDOWN_RULE;
const trae = { folder: '.trae', rule, hook: traeHook, trust: 'trust-trae' } as const;

const ROWS: FolderRow[] = [
  { id: 'codebuddy', name: 'CodeBuddy', folder: '.codebuddy', rule, hook: buddyHook, trust: 'trust-review' },
  { id: 'workbuddy', name: 'WorkBuddy', basis: 'inherited', folder: '.workbuddy', hook: buddyHook },
  {
    id: 'qoder',
    name: 'Qoder',
    folder: '.qoder',
    rule,
    hook: {
      path: 'settings.json',
      entries: entries('Bash|run_in_terminal', `${FILE_TOOLS}|create_file|search_replace|delete_file`),
    },
  },
  { id: 'trae', name: 'Trae', ...trae },
  { id: 'trae-cn', name: 'Trae CN', ...trae, traces: ['.trae-cn'], home: () => userFolder('.trae-cn') },
  {
    id: 'zcode',
    name: 'ZCode',
    folder: '.zcode',
    rule,
    hook: zcodeHook,
    inHome: (at) => ({ hookSettings: [{ ...zcodeHook, path: at('cli/config.json') }] }),
    trust: 'trust-zcode',
  },
];

export const CLAUDE_FOLLOWERS: Platform[] = ROWS.map((row) =>
  folderRow({ basis: 'documented', dialect: 'claude', trust: 'trust-restart', ...row }),
);
