import { readRuntime, writeRuntime } from './files.ts';
import { SESSIONS } from './paths.ts';

/** What the hook has seen of one conversation with an agent. */
export interface Session {
  /** When the user last spoke, in milliseconds. Absent until the host is seen to report a turn. */
  turnAt?: number;
  /** The host itself was started with COMET_UNATTENDED=1. */
  unattended?: boolean;
  /** Prompts that the agent scheduled for itself. The host reports them as if the user had typed them. */
  scheduled?: string[];
}

const fileOf = (id: string): string => `${SESSIONS}/${id.replace(/[^\w-]/g, '_').slice(0, 120)}.json`;

export function readSession(root: string, id: string): Session {
  return readRuntime<Session>(root, fileOf(id)) ?? {};
}

export function updateSession(root: string, id: string, seen: Session): void {
  writeRuntime(root, fileOf(id), { ...readSession(root, id), ...seen });
}
