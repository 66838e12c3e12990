import { sumTokens } from './agents/tokens.ts';
import type { Agent, RunRecord, Turn, TurnRequest } from './records.ts';
import type { SimulatedUser } from './simulated-user.ts';

export interface Conversation
  extends Pick<RunRecord, 'tokens' | 'costUsd' | 'turns' | 'durationMs' | 'transcript' | 'confinement' | 'skillsUsed'> {
  ended: Turn['ended'] | 'turn-limit';
  reply: string;
}

export const UNSPOKEN = { tokens: null, costUsd: null, turns: 0, durationMs: 0, transcript: [] };

/** Gives the agent its task, and answers it until it asks no more. `timeoutMs` is for all of its turns together. */
export async function converse(
  agent: Agent,
  opening: Omit<TurnRequest, 'session'>,
  user: SimulatedUser,
  mostPrompts: number,
): Promise<Conversation> {
  let sum: Omit<Conversation, 'ended' | 'reply'> = UNSPOKEN;
  let { prompt } = opening;
  let session: string | null = null;
  for (let prompts = 1; ; prompts++) {
    const started = performance.now();
    const timeoutMs = Math.max(1, opening.timeoutMs - sum.durationMs);
    const turn: Turn = await agent.turn({ ...opening, prompt, session, timeoutMs });
    sum = {
      tokens: sumTokens([sum.tokens, turn.tokens]),
      costUsd: turn.costUsd === null ? sum.costUsd : (sum.costUsd ?? 0) + turn.costUsd,
      turns: sum.turns + turn.turns,
      durationMs: sum.durationMs + Math.round(performance.now() - started),
      transcript: [...sum.transcript, { role: 'user', text: prompt }, ...turn.transcript],
      confinement: turn.confinement ?? sum.confinement,
      skillsUsed: turn.skillsUsed ? [...new Set([...(sum.skillsUsed ?? []), ...turn.skillsUsed])] : sum.skillsUsed,
    };
    const answer = turn.ended === 'done' ? await user(turn.reply) : null;
    if (answer === null) return { ...sum, ended: turn.ended, reply: turn.reply };
    if (prompts >= mostPrompts) return { ...sum, ended: 'turn-limit', reply: turn.reply };
    prompt = answer;
    session = turn.session ?? session;
  }
}
