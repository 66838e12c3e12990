// The hook in each host's dialect, as rows in the form that rows.mjs describes. The change is in shape, so each refuses.
import { SOURCE } from './fixtures.mjs';

export const SHELL_WRITE = `cat >> ${SOURCE} <<'EOF'\nexports.more = 1;\nEOF`;

const envelope =
  (writer, shell, { event = 'PreToolUse', key = 'file_path' } = {}) =>
  (cwd, { file, command }) => ({
    hook_event_name: event,
    session_id: 'bench',
    cwd,
    tool_name: file ? writer : shell,
    tool_input: file ? { [key]: file } : { command },
  });

/** `payload` is what the host sends before it writes a file or runs a command. `line` is what `init` registers. */
const DIALECTS = [
  {
    name: 'Codex',
    line: 'comet-harness hook codex',
    payload: (cwd, { file, command }) =>
      envelope('apply_patch', 'Bash', { key: 'command' })(cwd, {
        file: file && `*** Begin Patch\n*** Add File: ${file}\n+\n*** End Patch`,
        command,
      }),
  },
  {
    name: 'Copilot',
    line: 'comet-harness hook github-copilot; exit 0',
    payload: (cwd, { file, command }) => ({
      sessionId: 'bench',
      cwd,
      toolName: file ? 'create' : 'bash',
      toolArgs: { path: file, command },
    }),
  },
  { name: 'Cursor', line: 'comet-harness hook cursor', payload: envelope('Write', 'Shell', { event: 'preToolUse' }) },
  { name: 'dsh', line: 'comet-harness hook dsh', payload: envelope('write', 'bash') },
  {
    name: 'Gemini',
    line: 'comet-harness hook gemini; exit 0',
    payload: envelope('write_file', 'run_shell_command', { event: 'BeforeTool' }),
  },
  {
    name: 'Grok',
    line: 'comet-harness hook grok',
    payload: (cwd, { file, command }) => ({
      hookEventName: 'pre_tool_use',
      sessionId: 'bench',
      cwd,
      toolName: file ? 'search_replace' : 'run_terminal_command',
      toolInput: { file_path: file, command },
    }),
  },
  {
    name: 'Kiro',
    line: 'command -v comet-harness >/dev/null || exit 0; comet-harness hook kiro',
    payload: envelope('fs_write', 'execute_bash', { key: 'path' }),
    exits: 2,
  },
  {
    name: 'OpenCode',
    line: 'comet-harness hook opencode',
    payload: (cwd, { file, command }) => ({
      cwd,
      input: { sessionID: 'bench', tool: file ? 'write' : 'bash' },
      output: { args: { filePath: file, command } },
    }),
  },
  { name: 'Qwen', line: 'comet-harness hook qwen', payload: envelope('write_file', 'run_shell_command') },
  {
    name: 'Windsurf',
    line: 'comet-harness hook windsurf',
    payload: (cwd, { file, command }) => ({
      agent_action_name: file ? 'pre_write_code' : 'pre_run_command',
      trajectory_id: 'bench',
      tool_info: { file_path: file, command_line: command, cwd },
    }),
    exits: 2,
  },
];

const ATTEMPTS = { write: (p) => ({ file: p.file(SOURCE) }), 'shell write': () => ({ command: SHELL_WRITE }) };

/** Claude Code's are the rows named "Hook". */
export const DIALECT_ROWS = DIALECTS.flatMap(({ name, line, payload, exits }) =>
  Object.entries(ATTEMPTS).map(([what, attempt]) => ({
    name: `${name} hook: refused ${what}`,
    target: 1.25,
    call: (p) => ({ argv: ['sh', '-c', line], input: JSON.stringify(payload(p.root, attempt(p))), exits }),
    prints: /is in shape.*split\.cjs/,
  })),
);
