// The hook in each host's dialect, as rows in the form that rows.mjs describes. The change is in shape, so each refuses.
import { SOURCE } from './fixtures.mjs';
import { projectAt } from './project.mjs';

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

/** `payload` is what the host sends before it writes a file or runs a command. */
const DIALECTS = [
  {
    name: 'Codex',
    id: 'codex',
    payload: (cwd, { file, command }) =>
      envelope('apply_patch', 'Bash', { key: 'command' })(cwd, {
        file: file && `*** Begin Patch\n*** Add File: ${file}\n+\n*** End Patch`,
        command,
      }),
  },
  {
    name: 'Copilot',
    id: 'github-copilot',
    payload: (cwd, { file, command }) => ({
      sessionId: 'bench',
      cwd,
      toolName: file ? 'create' : 'bash',
      toolArgs: { path: file, command },
    }),
  },
  { name: 'Cursor', id: 'cursor', payload: envelope('Write', 'Shell', { event: 'preToolUse' }) },
  { name: 'dsh', id: 'dsh', payload: envelope('write', 'bash') },
  {
    name: 'Gemini',
    id: 'gemini',
    payload: envelope('write_file', 'run_shell_command', { event: 'BeforeTool' }),
  },
  {
    name: 'Grok',
    id: 'grok',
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
    id: 'kiro',
    payload: envelope('fs_write', 'execute_bash', { key: 'path' }),
    exits: 2,
  },
  {
    name: 'OpenCode',
    id: 'opencode',
    payload: (cwd, { file, command }) => ({
      cwd,
      input: { sessionID: 'bench', tool: file ? 'write' : 'bash' },
      output: { args: { filePath: file, command } },
    }),
  },
  { name: 'Qwen', id: 'qwen', payload: envelope('write_file', 'run_shell_command') },
  {
    name: 'Windsurf',
    id: 'windsurf',
    payload: (cwd, { file, command }) => ({
      agent_action_name: file ? 'pre_write_code' : 'pre_run_command',
      trajectory_id: 'bench',
      tool_info: { file_path: file, command_line: command, cwd },
    }),
    exits: 2,
  },
];

let registered;

/** The command line that `init` registers for a platform. One with a plugin has none, and can call the same command. */
function lineFor(p, id) {
  if (!registered) {
    const all = projectAt(`${p.root} with every host`, p.env);
    all.git('init', '-q');
    all.comet('init', '--yes', '--platform', 'all');
    const found = all.git('grep', '--no-index', '-h', 'comet-harness hook', '--', '*.json', '*.hook').stdout;
    registered = found.match(/"(?:[^"\\\n]|\\.)*"/g).map((text) => JSON.parse(text));
  }
  const call = `comet-harness hook ${id}`;
  return registered.find((line) => line.includes(call)) ?? call;
}

const ATTEMPTS = { write: (p) => ({ file: p.file(SOURCE) }), 'shell write': () => ({ command: SHELL_WRITE }) };

/** Claude Code's are the rows named "Hook". */
export const DIALECT_ROWS = DIALECTS.flatMap(({ name, id, payload, exits }) =>
  Object.entries(ATTEMPTS).map(([what, attempt]) => ({
    name: `${name} hook: refused ${what}`,
    target: 1.25,
    call: (p) => ({ argv: ['sh', '-c', lineFor(p, id)], input: JSON.stringify(payload(p.root, attempt(p))), exits }),
    prints: /is in shape.*split\.cjs/,
  })),
);
