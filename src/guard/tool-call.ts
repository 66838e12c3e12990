import { type HookEvent, type Origin, type ToolCall, VERIFIER_AGENT } from './events.ts';
import { isAmong } from './names.ts';
import { pathsInPatch } from './patch.ts';

// One reading of a tool call for every host. Names are compared in lower case.

const SHELLS = [
  'bash',
  'shell',
  'monitor',
  'run_shell_command',
  'exec_command',
  'execute_bash',
  'run_command',
  'runcommand',
  'run_terminal_command',
  'run_in_terminal',
  'execute_command',
];
const POWERSHELLS = ['powershell', 'pwsh', 'execute_pwsh'];
const DELEGATES = ['agent', 'task', 'spawn_agent', 'invoke_agent', 'subagent'];
const MESSAGES = ['sendmessage', 'send_message', 'write_agent'];

const WRITES =
  'write writefile edit multiedit notebookedit create save update append insert replace patch delete remove move rename copy overwrite search_replace';
const READS = 'read get list search find view show query preview';
const TARGET_KEYS = [
  'file_path',
  'filePath',
  'notebook_path',
  'path',
  'paths',
  'file',
  'files',
  'filename',
  'relative_path',
  'target_file',
  'targetFile',
  'output_path',
  'destination',
  'new_path',
  'edits',
];
const MOVED_KEYS = ['source', 'old_path'];
/** A tool with one of these writes to a service, whatever its path looks like. */
const REMOTE_KEYS = ['repo', 'repository', 'bucket', 'project_id', 'url'];

type Arguments = Record<string, unknown>;

const firstText = (...values: unknown[]): string | undefined => values.find((value) => typeof value === 'string');

/** The event for a tool that is about to run, or null for one that writes nothing and starts no agent. */
export function beforeTool(origin: Origin, name: string, input: unknown): HookEvent | null {
  const args = argumentsOf(input);
  if (DELEGATES.includes(name.toLowerCase())) {
    const to = firstText(args.subagent_type, args.agent_type, args.agent_name) ?? '';
    return { ...origin, kind: 'delegate', to, prompt: firstText(args.prompt, args.message) ?? '' };
  }
  // A running subagent is known only by its id, so any of them may be the Verifier.
  if (MESSAGES.includes(name.toLowerCase())) return { ...origin, kind: 'delegate', to: VERIFIER_AGENT, prompt: '' };
  const call = readToolCall(name, args);
  return call && { ...origin, kind: 'tool', call };
}

/** The event for a tool that has run. Only a shell command can have written what its arguments did not show. */
export function afterTool(origin: Origin, name: string, input: unknown): HookEvent | null {
  const call = readToolCall(name, argumentsOf(input));
  return call?.shell ? { ...origin, kind: 'after-tool', call } : null;
}

/** A patch may come as a bare string in place of the arguments. */
function argumentsOf(input: unknown): Arguments {
  return typeof input === 'string' ? { patch: input } : ((input ?? {}) as Arguments);
}

function readToolCall(name: string, args: Arguments): ToolCall | null {
  const tool = name.toLowerCase();
  if (SHELLS.includes(tool) || POWERSHELLS.includes(tool)) {
    const command = firstText(args.command, args.cmd);
    if (command === undefined) return null;
    // Only a tool that is called bash is sure to be one on Windows.
    const isPowerShell = POWERSHELLS.includes(tool) || (process.platform === 'win32' && !/bash|monitor/.test(tool));
    return {
      paths: [],
      shell: {
        command,
        shell: isPowerShell ? 'powershell' : 'bash',
        cwd: firstText(args.workdir, args.dir_path, args.directory, args.cwd),
      },
    };
  }

  const patch = firstText(args.patchText, args.patch, ...(tool === 'apply_patch' ? [args.command, args.input] : []));
  const verb = isAmong(WRITES, tool) ? tool : verbIn(name);
  const isHarmless = args.command === 'view' || args.dryRun === true || (verb === 'create' && /dir|folder/.test(tool));
  if (!verb || isAmong(READS, verb) || isHarmless || REMOTE_KEYS.some((key) => key in args)) return null;
  const keys = verb === 'move' || verb === 'rename' ? [...TARGET_KEYS, ...MOVED_KEYS] : TARGET_KEYS;
  const paths = [...(patch === undefined ? [] : pathsInPatch(patch)), ...pathsIn(args, keys)];
  return paths.length ? { paths } : null;
}

function verbIn(name: string): string | undefined {
  // An MCP server's own name says nothing of what its tool does.
  const words = name
    .replace(/^mcp__.*__/, '')
    .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
    .toLowerCase()
    .split(/[^a-z]+/);
  return words.find((word) => isAmong(WRITES, word) || isAmong(READS, word));
}

function pathsIn(args: Arguments, keys: string[]): string[] {
  return keys
    .flatMap((key) => args[key])
    .flatMap((value) => {
      if (typeof value === 'object' && value) return pathsIn(value as Arguments, ['path', 'file_path', 'filePath']);
      if (typeof value !== 'string' || !value || value.includes('\n')) return [];
      if (value.startsWith('file://')) return process.getBuiltinModule('node:url').fileURLToPath(value);
      return value.includes('://') && /^\w{2,}:\/\//.test(value) ? [] : value;
    });
}
