import type { Provenance } from '../engine/state.ts';
import { readSession } from '../store/sessions.ts';
import type { Platform } from './platform.ts';
import { PLATFORMS } from './platforms.ts';

/** Who is running this command. */
export interface Caller {
  platform: Platform | undefined;
  session: string | undefined;
  /** A person at a terminal, with no agent in sight. */
  isTerminal(): boolean;
}

export function detectCaller(env: NodeJS.ProcessEnv, isTerminal: () => boolean): Caller {
  const platform = PLATFORMS.find(({ shell }) => env[shell.marker] || env[shell.session]);
  return { platform, session: platform && env[platform.shell.session], isTerminal: () => !platform && isTerminal() };
}

/**
 * How an answer to a question put at `askedAt` is vouched for. Null when this conversation's hook reports the user's
 * turns and has seen none since. COMET_UNATTENDED counts only as the hook saw it, where the agent cannot set it.
 */
export function consentOf(root: string, caller: Caller, askedAt: string | undefined): Provenance | null {
  if (caller.isTerminal()) return 'terminal';
  const { turnAt, unattended } = caller.session ? readSession(root, caller.session) : {};
  if (unattended) return 'unattended';
  if (turnAt === undefined) return 'agent-reported';
  return askedAt !== undefined && turnAt > Date.parse(askedAt) ? 'user-turn' : null;
}
