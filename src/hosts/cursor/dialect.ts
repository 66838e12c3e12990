import type { HookEvent, Reply } from '../../guard/events.ts';
import { afterTool, beforeTool } from '../../guard/tool-call.ts';
import type { Dialect } from '../platform.ts';

interface Payload {
  hook_event_name?: string;
  conversation_id?: string;
  cwd?: string;
  tool_name?: string;
  tool_input?: { working_directory?: string };
  subagent_type?: string;
  summary?: string;
}

/** A prompt is no turn here: another hook's follow-up is submitted as the user's own message. */
function decode(payload: Payload): HookEvent | null {
  const { tool_name: tool = '', tool_input: input, summary = '' } = payload;
  // A project's hooks start in its top folder.
  const origin = { cwd: input?.working_directory || payload.cwd || process.cwd(), session: payload.conversation_id };
  switch (payload.hook_event_name) {
    case 'preToolUse':
      return beforeTool(origin, tool, input);
    case 'postToolUse':
    case 'postToolUseFailure':
      return afterTool(origin, tool, input);
    case 'sessionStart':
      return { ...origin, kind: 'start' };
    case 'subagentStop':
      // A summary may be a paraphrase. That is no failure of the Verifier's, and its answer can still be typed.
      return summary.includes('"packet"')
        ? { ...origin, kind: 'subagent-answer', from: payload.subagent_type ?? '', answer: summary }
        : null;
    default:
      return null;
  }
}

/** No objection is an empty object: Cursor can take silence for invalid JSON and block, and "allow" may approve. */
function fields(reply: Reply): object {
  if (!reply) return {};
  return reply.kind === 'deny'
    ? { permission: 'deny', agent_message: reply.reason, user_message: reply.reason }
    : { additional_context: reply.text };
}

export const cursorDialect: Dialect = { decode, encode: (reply) => ({ stdout: JSON.stringify(fields(reply)) }) };
