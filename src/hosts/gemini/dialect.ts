import type { HookEvent } from '../../guard/events.ts';
import { decodeEnvelope, type Envelope, encodeEnvelope, originOf } from '../envelope.ts';
import type { Dialect } from '../platform.ts';

interface Payload extends Envelope {
  tool_input?: { agent_name?: string };
  tool_response?: { llmContent?: string | { text?: string }[]; returnDisplay?: unknown };
  mcp_context?: { tool_name?: string };
}

const NOTIFICATION = 'Background execution update:';
const ANSWERED = '**User answered:**';

function afterTool(payload: Payload): HookEvent | null {
  const { llmContent = '', returnDisplay } = payload.tool_response ?? {};
  switch (payload.tool_name) {
    case 'ask_user':
      return String(returnDisplay).startsWith(ANSWERED) ? { ...originOf(payload), kind: 'turn' } : null;
    case 'invoke_agent': {
      // Subagents have no events of their own, so the answer is the tool's result, less its heading.
      const result = typeof llmContent === 'string' ? llmContent : llmContent.map(({ text }) => text).join('');
      const answer = result.replace(/^.*?\nResult:\n/s, '');
      return { ...originOf(payload), kind: 'subagent-answer', from: payload.tool_input?.agent_name ?? '', answer };
    }
    default:
      return decodeEnvelope(payload, 'PostToolUse');
  }
}

function decode(payload: Payload): HookEvent | null {
  switch (payload.hook_event_name) {
    case 'BeforeTool':
      // The full name runs the server's into the tool's, and only the tool's says what it does.
      return decodeEnvelope(
        { ...payload, tool_name: payload.mcp_context?.tool_name ?? payload.tool_name },
        'PreToolUse',
      );
    case 'AfterTool':
      return afterTool(payload);
    case 'BeforeAgent':
      return payload.prompt && !payload.prompt.startsWith(NOTIFICATION) ? { ...originOf(payload), kind: 'turn' } : null;
    case 'SessionStart':
      return decodeEnvelope(payload);
    default:
      return null;
  }
}

export const geminiDialect: Dialect = {
  decode,
  encode: (reply, payload) =>
    reply?.kind === 'deny'
      ? { stdout: JSON.stringify({ decision: 'deny', reason: reply.reason }) }
      : encodeEnvelope(reply, payload),
};
