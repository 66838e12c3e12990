import { type HookEvent, VERIFIER_AGENT } from '../../guard/events.ts';
import { decodeEnvelope, type Envelope, encodeEnvelope, originOf } from '../envelope.ts';
import type { Dialect } from '../platform.ts';

interface Spawn {
  agent_type?: string;
  message?: string;
  /** These two start the subagent with a copy of the conversation. */
  fork_context?: boolean;
  fork_turns?: string;
  /** Only in the newer tool, which forks unless it is told not to. */
  task_name?: string;
}

/** The newer tool declares its message encrypted, and then the hook has nothing to compare. */
const CIPHERTEXT = /^[\w+/=-]{80,}$/;

function decodeSpawn(payload: Envelope): HookEvent | null {
  const {
    agent_type: to = '',
    message = '',
    fork_context,
    fork_turns,
    task_name,
  } = (payload.tool_input ?? {}) as Spawn;
  const forks = fork_context || (task_name !== undefined && fork_turns !== 'none');
  if (!forks && CIPHERTEXT.test(message)) return null;
  // A fork hears the whole conversation, so no message is all of its prompt.
  return { ...originOf(payload), kind: 'delegate', to, prompt: forks ? '' : message };
}

/** The tool succeeds whether or not anybody answers. */
function isAnswered(response: unknown): boolean {
  const { answers = {} } = JSON.parse(String(response)) as { answers?: Record<string, { answers: string[] }> };
  return Object.values(answers).some((question) => question.answers.some(Boolean));
}

function decode(payload: Envelope): HookEvent | null {
  const { hook_event_name: event, tool_name: tool = '', prompt = '' } = payload;
  // A tool's namespace may be glued to the front of its name.
  if (event === 'PreToolUse' && /^(?!mcp__).*spawn_agent$/.test(tool)) return decodeSpawn(payload);
  if (event === 'PostToolUse' && tool === 'request_user_input') {
    return isAnswered(payload.tool_response) ? { ...originOf(payload), kind: 'turn' } : null;
  }
  // What is sent to a running subagent arrives as its prompt, so later words to the Verifier are held to the same rule.
  if (event === 'UserPromptSubmit' && payload.agent_type === VERIFIER_AGENT) {
    return { ...originOf({ ...payload, agent_id: undefined }), kind: 'delegate', to: VERIFIER_AGENT, prompt };
  }
  return decodeEnvelope(payload);
}

export const codexDialect: Dialect = {
  decode,
  encode: (reply, payload) =>
    reply?.kind === 'deny' && (payload as Envelope).hook_event_name === 'UserPromptSubmit'
      ? { stdout: JSON.stringify({ decision: 'block', reason: reply.reason }) }
      : encodeEnvelope(reply, payload),
};
