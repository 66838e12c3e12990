import { parseJson } from '../documents/json.ts';
import { isRefusal } from '../engine/finding.ts';
import type { DialectName, HookOutput } from './platform.ts';

/** Every field by which some host's reply refuses. */
interface Printed {
  decision?: string;
  permission?: string;
  permissionDecision?: string;
  hookSpecificOutput?: { permissionDecision?: string };
}

/** A way to try an installed hook without its host. */
export interface Probe {
  /** What the host sends before it writes `file`, an absolute path. Start the hook in `root`. It names no conversation. */
  write(root: string, file: string): object;
  /** Whether the host would take this for a refusal. A crash is none. */
  refuses(output: HookOutput): boolean;
}

const printing =
  (decision: (printed: Printed) => string | undefined): Probe['refuses'] =>
  ({ stdout = '', code = 0 }) => {
    const parsed = parseJson(stdout);
    return code === 0 && !isRefusal(parsed) && decision((parsed.data ?? {}) as Printed) === 'deny';
  };
const inEnvelope = printing(({ hookSpecificOutput }) => hookSpecificOutput?.permissionDecision);
const byDecision = printing(({ decision }) => decision);
const byExitCode: Probe['refuses'] = ({ code, stderr }) => code === 2 && Boolean(stderr?.trim());

const calling =
  (tool_name: string, hook_event_name = 'PreToolUse', key = 'file_path'): Probe['write'] =>
  (cwd, file) => ({ hook_event_name, cwd, tool_name, tool_input: { [key]: file } });

export const PROBES: Record<DialectName, Probe> = {
  claude: { write: calling('Write'), refuses: inEnvelope },
  codex: {
    write: (cwd, file) =>
      calling('apply_patch', 'PreToolUse', 'command')(cwd, `*** Begin Patch\n*** Add File: ${file}\n+\n*** End Patch`),
    refuses: inEnvelope,
  },
  copilot: {
    write: (cwd, path) => ({ cwd, toolName: 'create', toolArgs: { path } }),
    refuses: printing(({ permissionDecision }) => permissionDecision),
  },
  cursor: { write: calling('Write', 'preToolUse'), refuses: printing(({ permission }) => permission) },
  dsh: { write: calling('write'), refuses: inEnvelope },
  gemini: { write: calling('write_file', 'BeforeTool'), refuses: byDecision },
  grok: {
    write: (cwd, file_path) => ({
      hookEventName: 'pre_tool_use',
      cwd,
      toolName: 'search_replace',
      toolInput: { file_path },
    }),
    refuses: byDecision,
  },
  kiro: { write: calling('fs_write', 'PreToolUse', 'path'), refuses: byExitCode },
  opencode: {
    write: (cwd, filePath) => ({ cwd, input: { tool: 'write' }, output: { args: { filePath } } }),
    refuses: inEnvelope,
  },
  qwen: { write: calling('write_file'), refuses: inEnvelope },
  windsurf: {
    write: (_root, file_path) => ({ agent_action_name: 'pre_write_code', tool_info: { file_path } }),
    refuses: byExitCode,
  },
};
