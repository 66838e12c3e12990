import type { HookEvent } from '../../guard/events.ts';
import { decodeEnvelope, type Envelope, originOf } from '../envelope.ts';
import type { Dialect } from '../platform.ts';

/**
 * In lower case, since the IDE and the CLI spell them differently. A prompt is no turn here: another hook's agent
 * action is sent as if it were typed in the chat.
 */
const EVENTS = new Map([
  ['pretooluse', 'PreToolUse'],
  ['posttooluse', 'PostToolUse'],
  ['sessionstart', 'SessionStart'],
  ['agentspawn', 'SessionStart'],
]);

function decode(payload: Envelope): HookEvent | null {
  const event = EVENTS.get(payload.hook_event_name?.toLowerCase() ?? '');
  if (event === 'PreToolUse' && payload.tool_name === 'invoke_sub_agent') {
    const { name = '', prompt = '' } = (payload.tool_input ?? {}) as { name?: string; prompt?: string };
    return { ...originOf(payload), kind: 'delegate', to: name, prompt };
  }
  return event ? decodeEnvelope(payload, event) : null;
}

/** Whatever is on stdout joins the agent's context. */
export const kiroDialect: Dialect = {
  decode,
  encode: (reply) => (reply?.kind === 'deny' ? { code: 2, stderr: reply.reason } : { stdout: reply?.text }),
};
