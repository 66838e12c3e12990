/** The name under which the read-only Verifier subagent is installed. */
export const VERIFIER_AGENT = 'comet-verifier';

/** What a host reported, in no host's dialect. */
export type HookEvent = { cwd: string; session: string | undefined } & (
  | { kind: 'write'; paths: string[] }
  | { kind: 'turn'; prompt?: string }
  | { kind: 'scheduled'; prompts: string[] }
  | { kind: 'start' }
  | { kind: 'delegate'; agent: string; prompt: string }
  | { kind: 'subagent-answer'; agent: string; answer: string }
);

/** No objection is no reply: answering "allow" would skip the host's own permission prompt. */
export type Reply = { kind: 'deny'; reason: string } | { kind: 'context'; text: string } | null;

export interface CapturedAnswer {
  /** The packet that was out when the answer came. */
  packet: string;
  answer: string;
}
