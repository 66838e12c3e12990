import { type HookEvent, type Origin, VERIFIER_AGENT } from '../../guard/events.ts';
import { afterTool, beforeTool } from '../../guard/tool-call.ts';
import { decodeEnvelope, type Envelope, encodeEnvelope } from '../envelope.ts';
import type { Dialect } from '../platform.ts';

export interface Agent {
  id: string;
  /** `seedLength` counts the events that a fork took from its parent. */
  session?: { header: { cwd?: string; parentSession?: string; origin?: string; seedLength?: number } };
}

export interface Message {
  content: { type: string; text?: string }[];
  /** `user` for what a person typed, and for a subagent's task. */
  source: { kind: string };
}

/** What one of dsh's events carries, with what the plugin knows besides. */
export interface DshView {
  agent?: Agent;
  name?: string;
  arguments?: { prompt?: string; output?: string };
  result?: { value?: { answers?: { selected?: string[]; custom?: string }[] } };
  /** Why a session starts. */
  source?: string;
  messages?: Message[];
  lastAssistantMessage?: Message['content'];
  /** For a subagent: the user's conversation, and its part in a verification. `witness` has heard only the packet. */
  within?: { session: string; role?: 'verifier' | 'witness' };
}

/** dsh's subagents have no names, so the Verifier is the one that is given a packet's path. */
export const PACKET_PATH = /\.comet[/\\]runtime[/\\]\S+[/\\]packet\.md/;

export const isSubagent = (agent: Agent | undefined): boolean => agent?.session?.header.origin === 'subagent';
export const textOf = (content: Message['content']): string =>
  content.map(({ type, text }) => (type === 'text' ? text : '')).join('');

export function decodeDsh(view: DshView): HookEvent | null {
  const { agent, name, arguments: args, result, within } = view;
  const { cwd = process.cwd(), parentSession } = agent?.session?.header ?? {};
  const from = { cwd, session: within?.session ?? (isSubagent(agent) ? parentSession : agent?.id) };
  const origin: Origin = { ...from, ...(within?.role && { agent: VERIFIER_AGENT }) };

  // A subagent in the background is told to answer through this tool.
  const answer = name === 'report' && !result ? args?.output : textOf(view.lastAssistantMessage ?? []);
  if (answer) {
    return { ...from, kind: 'subagent-answer', from: within?.role === 'witness' ? VERIFIER_AGENT : '', answer };
  }
  if (!name) {
    if (view.source && (origin.agent || !isSubagent(agent))) return { ...origin, kind: 'start' };
    if (isSubagent(agent)) return null;
    return view.messages?.some(({ source }) => source.kind === 'user') ? { ...origin, kind: 'turn' } : null;
  }
  if (result && name === 'ask_user_question') {
    const isAnswered = result.value?.answers?.some(({ selected, custom }) => selected?.length || custom);
    return isAnswered ? { ...origin, kind: 'turn' } : null;
  }
  if (result) return afterTool(origin, name, args);
  if (name.startsWith('subagent') && PACKET_PATH.test(args?.prompt ?? '')) {
    // A fork has heard the whole conversation, whatever its prompt is.
    const prompt = name === 'subagent_fork' ? '' : (args?.prompt ?? '');
    return { ...origin, kind: 'delegate', to: VERIFIER_AGENT, prompt };
  }
  return beforeTool(origin, name, args);
}

/** dsh's optional bridge runs hook commands with Claude Code's envelope around its own tools. */
export const dshDialect: Dialect = {
  decode: (payload: DshView & Envelope) => (payload.hook_event_name ? decodeEnvelope(payload) : decodeDsh(payload)),
  encode(reply, payload) {
    const { name, result, hook_event_name } = payload as DshView & Envelope;
    const event = result ? 'PostToolUse' : name ? 'PreToolUse' : 'SessionStart';
    return encodeEnvelope(reply, { hook_event_name: hook_event_name ?? event });
  },
};
