import type { HookEvent } from '../../guard/events.ts';
import { decodeEnvelope, type Envelope, encodeEnvelope, originOf } from '../envelope.ts';
import type { Dialect } from '../platform.ts';

/** What it sends to hooks that are registered under Claude Code's event names. */
interface ClaudeLike extends Envelope {
  parent_agent_id?: string;
  tool_result?: { text_result_for_llm?: string };
}

/** Its own form, which does not name the event. */
interface Own {
  sessionId?: string;
  cwd?: string;
  agentId?: string;
  agentType?: string;
  parentAgentId?: string;
  toolName?: string;
  toolArgs?: unknown;
  toolResult?: { textResultForLlm?: string };
  prompt?: string;
  source?: string;
  response?: string;
}

/** The first of these fields that a payload has tells its event. */
const EVENTS = Object.entries({
  toolResult: 'PostToolUse',
  toolName: 'PreToolUse',
  response: 'SubagentStop',
  prompt: 'UserPromptSubmit',
  source: 'SessionStart',
});
/** Background work that has ended, and autopilot's nudge, come as prompts with no other sign. */
const NOT_THE_USER = /^(?:<system_notification>|You have not yet marked the task as complete)/;
const ANSWERED = /^User (?:selected|responded):/;

const asClaudeLike = (own: Own): ClaudeLike => ({
  hook_event_name: EVENTS.find(([field]) => field in own)?.[1],
  session_id: own.sessionId,
  cwd: own.cwd,
  agent_id: own.agentId,
  agent_type: own.agentType,
  parent_agent_id: own.parentAgentId,
  tool_name: own.toolName,
  tool_input: own.toolArgs,
  tool_result: { text_result_for_llm: own.toolResult?.textResultForLlm },
  prompt: own.prompt,
  last_assistant_message: own.response,
});

function decode(sent: Own & ClaudeLike): HookEvent | null {
  const given = sent.hook_event_name ? sent : asClaudeLike(sent);
  // A subagent has a session of its own, in which the user never speaks.
  const payload = { ...given, session_id: given.parent_agent_id ?? given.session_id };
  const { hook_event_name: event, tool_name: tool, tool_result: result } = payload;
  if (!event || NOT_THE_USER.test(payload.prompt ?? '')) return null;
  if (event === 'PostToolUse' && (tool === 'ask_user' || tool === 'AskUserQuestion')) {
    return ANSWERED.test(result?.text_result_for_llm ?? '') ? { ...originOf(payload), kind: 'turn' } : null;
  }
  return decodeEnvelope(payload);
}

export const copilotDialect: Dialect = {
  decode,
  encode(reply, payload) {
    if (!reply || (payload as Envelope).hook_event_name) return encodeEnvelope(reply, payload);
    const fields =
      reply.kind === 'deny'
        ? { permissionDecision: 'deny', permissionDecisionReason: reply.reason }
        : { additionalContext: reply.text };
    return { stdout: JSON.stringify(fields) };
  },
};
