import type { HookEvent } from '../../guard/events.ts';
import { afterTool, beforeTool } from '../../guard/tool-call.ts';
import type { Dialect } from '../platform.ts';

interface Payload {
  agent_action_name?: string;
  trajectory_id?: string;
  tool_info?: {
    file_path?: string;
    command_line?: string;
    cwd?: string;
    mcp_tool_name?: string;
    mcp_tool_arguments?: unknown;
  };
}

function decode({ agent_action_name: action, trajectory_id, tool_info: info = {} }: Payload): HookEvent | null {
  // Hooks start in the workspace's top folder.
  const origin = { cwd: info.cwd || process.cwd(), session: trajectory_id };
  switch (action) {
    case 'pre_write_code':
      return beforeTool(origin, 'write', { file_path: info.file_path });
    case 'pre_run_command':
      return beforeTool(origin, 'shell', { command: info.command_line });
    case 'post_run_command':
      return afterTool(origin, 'shell', { command: info.command_line });
    case 'pre_mcp_tool_use':
      return beforeTool(origin, `mcp__server__${info.mcp_tool_name}`, info.mcp_tool_arguments);
    case 'pre_user_prompt':
      return { ...origin, kind: 'turn' };
    default:
      return null;
  }
}

/** Exit code 2 is the only way to the agent. After a command it blocks nothing, so it carries the audit's note too. */
export const windsurfDialect: Dialect = {
  decode,
  encode: (reply) => (reply ? { code: 2, stderr: reply.kind === 'deny' ? reply.reason : reply.text } : {}),
};
