import type { Reply } from '../../guard/events.ts';
import type { LoadChanges } from '../../guard/services.ts';
import { inProcess } from '../answer-hook.ts';
import { type Agent, type DshView, decodeDsh, type Message } from './dialect.ts';
import { followSubagents } from './subagents.ts';

type Call = Pick<DshView, 'agent' | 'name' | 'arguments'>;
type Next<Decision> = () => Promise<Decision>;

interface Listeners {
  'tools/pre-execute'(call: Call, next: Next<object>): Promise<object>;
  'tools/post-execute'(
    call: Call,
    result: DshView['result'],
    next: Next<{ additionalContexts?: object[] }>,
  ): Promise<object>;
  'agent/pre-step'(
    step: { agent: Required<Agent>; messages: Message[] },
    next: Next<{ messages?: object[] }>,
  ): Promise<object>;
  'session/event'(session: object, event: { type: string }): void;
  'subagent/end'(run: { id: string } & Pick<DshView, 'lastAssistantMessage'>): void;
}

/** As much as Comet uses of the context that dsh gives a plugin. */
export interface DshContext {
  on<Event extends keyof Listeners>(event: Event, listener: Listeners[Event]): unknown;
  logger: { warn(text: string): void };
}

function messageOf(text: string): object {
  const source = { kind: 'plugin', plugin: 'comet-harness' };
  return { id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text }], source };
}

export function mountInDsh(ctx: DshContext, changes: LoadChanges): void {
  const guard = inProcess('dsh', decodeDsh, changes, (text) => ctx.logger.warn(text));
  const subagents = followSubagents();
  const ask = (view: DshView): Promise<Reply> => guard({ ...view, within: subagents.about(view.agent?.id)?.within });
  /** Sessions that have had the resume line, or a Verifier its instructions, since they were loaded or compacted. */
  const told = new WeakSet<object>();

  ctx.on('tools/pre-execute', async (call, next) => {
    const reply = await ask(call);
    return reply?.kind === 'deny' ? reply : next();
  });
  ctx.on('tools/post-execute', async (call, result, next) => {
    const reply = await ask({ ...call, result });
    const decision = await next();
    if (reply?.kind !== 'context') return decision;
    return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), messageOf(reply.text)] };
  });
  // dsh does not wait for listeners to a session's start, so the resume line joins the first step instead.
  ctx.on('agent/pre-step', async ({ agent, messages }, next) => {
    subagents.hear(agent, messages);
    await ask({ agent, messages });
    const decision = await next();
    if (!decision.messages || told.has(agent.session)) return decision;
    told.add(agent.session);
    const reply = await ask({ agent, source: 'startup' });
    return reply?.kind === 'context'
      ? { ...decision, messages: [...decision.messages, messageOf(reply.text)] }
      : decision;
  });
  ctx.on('session/event', (session, { type }) => {
    if (type === 'compaction/summary') told.delete(session);
  });
  ctx.on('subagent/end', ({ id, lastAssistantMessage }) => {
    void guard({ ...subagents.about(id), lastAssistantMessage });
  });
}
