/** The name under which the read-only Verifier subagent is installed. */
export const VERIFIER_AGENT = 'comet-verifier';
/** Set for a Verifier that Comet starts, so that the hook inside it knows whom it is hearing. */
export const VERIFIER_VARIABLE = 'COMET_VERIFIER';

/** What a tool call would write, as far as its arguments tell. */
export interface ToolCall {
  /** As the host gave them: absolute, or from the event's folder. */
  paths: string[];
  shell?: { command: string; shell: 'bash' | 'powershell'; cwd?: string };
}

/** Who a host's event is from. */
export interface Origin {
  cwd: string;
  /** The user's conversation, also for a call made by one of its subagents. */
  session: string | undefined;
  /** The kind of subagent that made the call, where the host says. */
  agent?: string;
  /** The host, when its payload shows that it is not the one the hook was registered for. */
  platform?: string;
}

/** What a host reported, in no host's dialect. */
export type HookEvent = Origin &
  (
    | { kind: 'tool' | 'after-tool'; call: ToolCall }
    | { kind: 'turn'; prompt?: string }
    | { kind: 'scheduled'; prompts: string[] }
    | { kind: 'start' }
    | { kind: 'delegate'; to: string; prompt: string }
    | { kind: 'subagent-answer'; from: string; answer: string }
  );

/** No objection is no reply: answering "allow" would skip the host's own permission prompt. */
export type Reply = { kind: 'deny'; reason: string } | { kind: 'context'; text: string } | null;

export interface CapturedAnswer {
  /** The packet that was out when the answer came. */
  packet: string;
  answer: string;
}
