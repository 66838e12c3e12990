import type { HookEvent } from '../../guard/events.ts';
import { decodeEnvelope, type Envelope, encodeEnvelope, originOf } from '../envelope.ts';
import type { Dialect } from '../platform.ts';

interface Payload extends Envelope {
  /** What the user typed. The prompt event also fires, without it, for tool results and continuations. */
  submitted_prompt?: string;
  tool_response?: { llmContent?: unknown };
}

/** Each answer follows its question's heading, in bold. */
const ANSWERED = 'User has provided the following answers:\n\n**';

function decode(payload: Payload): HookEvent | null {
  const { hook_event_name: event, submitted_prompt: prompt } = payload;
  if (event === 'UserPromptSubmit') return prompt ? decodeEnvelope({ ...payload, prompt }) : null;
  if (event === 'PostToolUse' && payload.tool_name === 'ask_user_question') {
    return String(payload.tool_response?.llmContent).startsWith(ANSWERED)
      ? { ...originOf(payload), kind: 'turn' }
      : null;
  }
  return decodeEnvelope(payload);
}

export const qwenDialect: Dialect = { decode, encode: encodeEnvelope };
