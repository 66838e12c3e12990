import type { HookEvent } from '../../guard/events.ts';
import { afterTool, beforeTool } from '../../guard/tool-call.ts';
import { encodeEnvelope } from '../envelope.ts';
import type { Dialect } from '../platform.ts';

interface Payload {
  hookEventName?: string;
  sessionId?: string;
  cwd?: string;
  toolName?: string;
  toolInput?: unknown;
}

function decode({ hookEventName, sessionId, cwd, toolName = '', toolInput }: Payload): HookEvent | null {
  const origin = { cwd: cwd ?? process.cwd(), session: sessionId };
  // An MCP tool is named server__tool.
  const tool = toolName.includes('__') ? `mcp__${toolName}` : toolName;
  if (hookEventName === 'pre_tool_use') return beforeTool(origin, tool, toolInput);
  return hookEventName === 'post_tool_use' ? afterTool(origin, tool, toolInput) : null;
}

export const grokDialect: Dialect = {
  decode,
  encode: (reply) =>
    reply?.kind === 'deny'
      ? { stdout: JSON.stringify({ decision: 'deny', reason: reply.reason }) }
      : encodeEnvelope(reply, { hook_event_name: 'PostToolUse' }),
};
