import type { HookEvent, Origin } from '../../guard/events.ts';
import { afterTool, beforeTool } from '../../guard/tool-call.ts';
import { encodeEnvelope } from '../envelope.ts';
import type { Dialect } from '../platform.ts';

export interface Part {
  type: string;
  text?: string;
  /** Written by OpenCode or a plugin, not by the user. */
  synthetic?: boolean;
}

interface TaskArguments {
  subagent_type?: string;
  /** Continues an earlier subagent's conversation. */
  task_id?: string;
}

/** A plugin hook's two arguments, or a bus event, with what the plugin knows besides. */
export interface OpenCodeView {
  input?: { sessionID?: string; tool?: string; args?: TaskArguments };
  output?: { args?: TaskArguments; parts?: Part[]; output?: string; metadata?: { answers?: string[][] } };
  type?: string;
  properties?: { sessionID?: string; info?: { directory?: string; parentID?: string } };
  cwd?: string;
  /** For a subagent's session: the user's conversation, and the subagent's name. */
  within?: { session: string; agent: string | undefined };
}

const TASK_RESULT = /^<task [^>]*state="completed">.*?<task_result>\n(.*)\n<\/task_result>/s;

export function decodeOpenCode(view: OpenCodeView): HookEvent | null {
  const { input = {}, output = {}, type, properties, within } = view;
  const origin: Origin = {
    cwd: view.cwd ?? properties?.info?.directory ?? process.cwd(),
    session: input.sessionID ?? properties?.sessionID,
    ...within,
  };
  if (type) {
    const isFresh = type === 'session.created' || type === 'session.compacted';
    return isFresh && !within && !properties?.info?.parentID ? { ...origin, kind: 'start' } : null;
  }
  if (!input.tool) {
    return !within && output.parts?.some(({ synthetic }) => !synthetic) ? { ...origin, kind: 'turn' } : null;
  }
  if (!input.args) {
    const event = beforeTool(origin, input.tool, output.args);
    // A subagent that is continued has heard more than this prompt.
    const earlier = output.args?.task_id;
    return event?.kind === 'delegate' && earlier ? { ...event, prompt: `${earlier}\n${event.prompt}` } : event;
  }
  if (input.tool === 'question') {
    return output.metadata?.answers?.flat().some(Boolean) ? { ...origin, kind: 'turn' } : null;
  }
  if (input.tool === 'task') {
    const answer = output.output?.match(TASK_RESULT)?.[1];
    return answer ? { ...origin, kind: 'subagent-answer', from: input.args.subagent_type ?? '', answer } : null;
  }
  return afterTool(origin, input.tool, input.args);
}

export const openCodeDialect: Dialect = {
  decode: decodeOpenCode,
  encode(reply, payload) {
    const { type, input } = payload as OpenCodeView;
    return encodeEnvelope(reply, {
      hook_event_name: type ? 'SessionStart' : input?.args ? 'PostToolUse' : 'PreToolUse',
    });
  },
};
