import type { HookEvent, Reply } from '../guard/events.ts';

/** How a host's hooks talk. */
export interface Dialect {
  /** Null for an event that Comet has no interest in. */
  decode(payload: unknown): HookEvent | null;
  encode(reply: NonNullable<Reply>): string;
}

/** How to start a host as a fresh, read-only agent. The prompt goes to its standard input. */
interface Headless {
  argv(options: { schema: object; model: string | null | undefined }): string[];
  /** The agent's answer, out of what the program printed. */
  answer(stdout: string): string;
}

/** One coding agent. Paths are relative to the project. */
export interface Platform {
  id: string;
  name: string;
  skills: string;
  rule: string;
  verifierAgent: { path: string; frontMatter: Record<string, string> };
  hook: {
    /** The settings file that a team commits. */
    shared: string;
    /** The settings file of one machine. */
    local: string;
    /** Event names, each with its tool matcher. */
    events: Record<string, string | null>;
  };
  /** The environment variables by which its shell gives it away, and that name the conversation. */
  shell: { marker: string; session: string };
  headless: Headless;
}
