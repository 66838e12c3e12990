import type { Reply } from '../../guard/events.ts';
import type { LoadChanges } from '../../guard/services.ts';
import { inProcess } from '../answer-hook.ts';
import { decodeOpenCode, type OpenCodeView, type Part } from './dialect.ts';
import { SESSION_VARIABLE } from './platform.ts';

/** As much as Comet uses of what OpenCode gives a plugin. */
export interface OpenCodeHost {
  directory: string;
  client: {
    session: { get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string; agent?: string } }> };
    app: { log(request: { body: { service: string; level: 'warn'; message: string } }): unknown };
  };
}

type Input = NonNullable<OpenCodeView['input']> & { sessionID: string };
type Output = NonNullable<OpenCodeView['output']>;
type History = { info: { id: string; sessionID: string }; parts: Part[] }[];

/** OpenCode gives the user's plugin and the project's the same host, and one guard is enough. */
const guarded = new WeakSet<OpenCodeHost>();

export function openCodeHooks(host: OpenCodeHost, changes: LoadChanges): object {
  if (guarded.has(host)) return {};
  guarded.add(host);
  const { directory: cwd, client } = host;
  const guard = inProcess('opencode', decodeOpenCode, changes, (message) =>
    client.app.log({ body: { service: 'comet-harness', level: 'warn', message } }),
  );

  // Looked up, because the event that announces a session can come late, and never comes for one that is resumed.
  const sessions = new Map<string, OpenCodeView['within']>();
  const withinOf = async (id: string): Promise<OpenCodeView['within']> => {
    if (sessions.has(id)) return sessions.get(id);
    const { parentID, agent } = (await client.session.get({ path: { id } })).data ?? {};
    const within = parentID ? { session: (await withinOf(parentID))?.session ?? parentID, agent } : undefined;
    sessions.set(id, within);
    return within;
  };
  const ask = async (input: Input, output: Output): Promise<Reply> =>
    guard({ input, output, cwd, within: await withinOf(input.sessionID) });

  /** By the history's first message, which compaction replaces. Until then the text stays, so the prompt cache holds. */
  const openings = new Map<string, Reply>();

  return {
    async 'tool.execute.before'(input: Input, output: Output) {
      const reply = await ask(input, output);
      if (reply?.kind === 'deny') throw new Error(reply.reason);
    },
    async 'tool.execute.after'(input: Input, output: Output) {
      const reply = await ask(input, output);
      if (reply?.kind === 'context') output.output += `\n\n${reply.text}`;
    },
    'chat.message': ask,
    async 'shell.env'({ sessionID: id }: { sessionID?: string }, { env }: { env: Record<string, string> }) {
      if (id) env[SESSION_VARIABLE] = (await withinOf(id))?.session ?? id;
    },
    async 'experimental.chat.messages.transform'(_: unknown, { messages }: { messages: History }) {
      const [first] = messages;
      if (!first) return;
      const { id, sessionID } = first.info;
      if (!openings.has(id)) {
        const within = await withinOf(sessionID);
        openings.set(id, await guard({ type: 'session.created', properties: { sessionID }, cwd, within }));
      }
      const reply = openings.get(id);
      if (reply?.kind !== 'context') return;
      messages[0] = { ...first, parts: [...first.parts, { type: 'text', text: reply.text, synthetic: true }] };
    },
  };
}
