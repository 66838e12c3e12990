import path from 'node:path';
import { exists, readRuntime, writeRuntime } from './files.ts';
import { CONFIG, SESSIONS, WORKTREES } from './paths.ts';

/** What the hook has seen of one conversation with an agent. */
export interface Session {
  /** When the user last spoke, in milliseconds. Absent until the host is seen to report a turn. */
  turnAt?: number;
  /** The host itself was started with COMET_UNATTENDED=1. */
  unattended?: boolean;
  /** Prompts that the agent scheduled for itself. The host reports them as if the user had typed them. */
  scheduled?: string[];
}

/** A conversation goes to and fro between a project and its worktrees, so they share one record of it. */
function home(root: string): string {
  const [outer = root] = root.split(`${path.sep}${WORKTREES}${path.sep}`);
  return outer !== root && exists(outer, CONFIG) ? outer : root;
}

const fileOf = (id: string): string => `${SESSIONS}/${id.replace(/[^\w-]/g, '_').slice(0, 120)}.json`;

export function readSession(root: string, id: string): Session {
  return readRuntime<Session>(home(root), fileOf(id)) ?? {};
}

export function updateSession(root: string, id: string, seen: Session): void {
  writeRuntime(home(root), fileOf(id), { ...readSession(root, id), ...seen });
}

/** The last shell command that the hook saw and that could run Comet. Not every host tells its shell the conversation's id. */
interface ShellCall {
  session: string;
  platform: string | undefined;
  /** It named Comet in plain sight. */
  callsComet: boolean;
  at: number;
}

const LAST_CALL = `${SESSIONS}/.last-call.json`;

export function noteShellCall(root: string, call: Omit<ShellCall, 'at'>): void {
  // The time matters only for a call that names Comet, and this write is half the cost of a decision in process.
  const last = call.callsComet ? null : lastShellCall(root);
  if (last && !last.callsComet && last.session === call.session && last.platform === call.platform) return;
  writeRuntime(home(root), LAST_CALL, { ...call, at: Date.now() });
}

export function lastShellCall(root: string): ShellCall | null {
  return readRuntime<ShellCall>(home(root), LAST_CALL);
}
