import { type Agent, type DshView, isSubagent, type Message, PACKET_PATH, textOf } from './dialect.ts';

type Known = Pick<DshView, 'agent' | 'within'>;

const ONLY_THE_PATH = new RegExp(`^\\s*${PACKET_PATH.source}\\s*$`);
/** A subagent's task, and what its parent sends it later. */
const SPOKEN = ['user', 'coordinator'];

export interface Subagents {
  /** Notes what an agent is about to be told. */
  hear(agent: Agent, messages: Message[]): void;
  about(id: string | undefined): Known | undefined;
}

/** Follows who started each subagent and what it was told, which is all that marks a Verifier in dsh. */
export function followSubagents(): Subagents {
  const known = new Map<string | undefined, Known>();
  return {
    about: (id) => known.get(id),
    hear(agent, messages) {
      const said = messages.filter(({ source }) => SPOKEN.includes(source.kind));
      if (!isSubagent(agent) || !agent.session || !said.length) return;
      const { header } = agent.session;
      const task = said.map(({ content }) => textOf(content)).join('\n');
      const [earlier, parent] = [known.get(agent.id), known.get(header.parentSession)];
      const isVerifier = PACKET_PATH.test(task) || earlier?.within?.role || parent?.within?.role;
      const isWitness = ONLY_THE_PATH.test(task) && said[0]?.source.kind === 'user' && !earlier && !header.seedLength;
      known.set(agent.id, {
        // Not the agent itself, which holds its whole history.
        agent: { id: agent.id, session: { header } },
        within: {
          session: parent?.within?.session ?? header.parentSession ?? agent.id,
          role: isWitness ? 'witness' : isVerifier ? 'verifier' : undefined,
        },
      });
    },
  };
}
