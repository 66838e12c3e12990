import type { HookEvent, Origin, Reply } from '../guard/events.ts';
import { afterTool, beforeTool } from '../guard/tool-call.ts';
import type { HookOutput } from './platform.ts';

// The payloads and replies that Claude Code began and that several hosts follow.

export interface Envelope {
  hook_event_name?: string;
  session_id?: string;
  cwd?: string;
  agent_id?: string;
  agent_type?: string;
  prompt?: string;
  last_assistant_message?: string;
  tool_name?: string;
  tool_input?: unknown;
  tool_response?: unknown;
}

export function originOf({ cwd = process.cwd(), session_id, agent_id, agent_type }: Envelope): Origin {
  return { cwd, session: session_id, ...(agent_id && agent_type && { agent: agent_type }) };
}

/** `event` is the payload's event under Claude Code's name for it. */
export function decodeEnvelope(payload: Envelope, event = payload.hook_event_name ?? 'PreToolUse'): HookEvent | null {
  const origin = originOf(payload);
  const { tool_name: tool = '', tool_input: input } = payload;
  switch (event) {
    case 'PreToolUse':
      return beforeTool(origin, tool, input);
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return afterTool(origin, tool, input);
    case 'UserPromptSubmit':
      // With an agent's id, it is a subagent's task.
      return payload.agent_id ? null : { ...origin, kind: 'turn', prompt: payload.prompt };
    case 'SessionStart':
      return { ...origin, kind: 'start' };
    case 'SubagentStop':
      return {
        cwd: origin.cwd,
        session: origin.session,
        kind: 'subagent-answer',
        from: payload.agent_type ?? '',
        answer: payload.last_assistant_message ?? '',
      };
    default:
      return null;
  }
}

export function encodeEnvelope(reply: Reply, payload: unknown): HookOutput {
  if (!reply) return {};
  const hookEventName = (payload as Envelope).hook_event_name ?? 'PreToolUse';
  const fields =
    reply.kind === 'deny'
      ? { permissionDecision: 'deny', permissionDecisionReason: reply.reason }
      : { additionalContext: reply.text };
  return { stdout: JSON.stringify({ hookSpecificOutput: { hookEventName, ...fields } }) };
}
