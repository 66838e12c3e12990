import type { Provenance } from '../engine/state.ts';
import { lastShellCall, readSession } from '../store/sessions.ts';
import type { Platform } from './platform.ts';
import { PLATFORMS } from './platforms.ts';

/** Long enough for a permission prompt to be answered, or for the commands before Comet's to run. */
const CALL_LASTS_MS = 15 * 60 * 1000;

/** Who is running this command. */
export interface Caller {
  platform: Platform | undefined;
  /** The conversations that it may belong to, likeliest first. */
  sessions: string[];
  /** A person at a terminal, with no agent in sight. */
  terminal: boolean;
}

/** By the shell's environment and by what the hook last saw, since a host may say nothing and an agent can unset a variable. */
export function detectCaller(root: string, env: NodeJS.ProcessEnv, isTerminal: () => boolean): Caller {
  const marked = PLATFORMS.filter(({ shell }) => shell && (env[shell.marker] || (shell.session && env[shell.session])));
  const last = lastShellCall(root);
  // One agent started from another's shell has both markers.
  const seen = marked.find(({ id }) => id === last?.platform);
  const isAnnounced = last?.callsComet && Date.now() - last.at < CALL_LASTS_MS;
  const platform = seen ?? marked[0] ?? (isAnnounced ? PLATFORMS.find(({ id }) => id === last.platform) : undefined);
  // An editor's agent may run its commands in a real terminal and set no variable. Then only the hook tells.
  if (!marked.length && (!platform || platform.shell) && isTerminal())
    return { platform: undefined, sessions: [], terminal: true };
  const sessions = [platform?.shell?.session && env[platform.shell.session], (seen || isAnnounced) && last?.session];
  return { platform, sessions: sessions.filter((id): id is string => Boolean(id)), terminal: false };
}

/**
 * How an answer to a question put at `askedAt` is vouched for. Null when this conversation's hook reports the user's
 * turns and has seen none since. COMET_UNATTENDED counts only as the hook saw it, where the agent cannot set it.
 */
export function consentOf(root: string, caller: Caller, askedAt: string | undefined): Provenance | null {
  if (caller.terminal) return 'terminal';
  const { turnAt, unattended } =
    caller.sessions.map((id) => readSession(root, id)).find((session) => session.turnAt) ?? {};
  if (unattended) return 'unattended';
  if (turnAt === undefined) return 'agent-reported';
  return askedAt !== undefined && turnAt > Date.parse(askedAt) ? 'user-turn' : null;
}

/** The caller of what only reads: no agent, and no user at a terminal. */
export const NOBODY: Caller = { platform: undefined, sessions: [], terminal: false };
