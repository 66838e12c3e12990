import type { HookEvent } from '../../guard/events.ts';
import { copilotDialect } from '../copilot/dialect.ts';
import { decodeEnvelope, type Envelope, encodeEnvelope, originOf } from '../envelope.ts';
import type { Dialect } from '../platform.ts';

interface QuestionResult {
  /** By question. */
  answers?: Record<string, string>;
  annotations?: Record<string, { unanswered?: string }>;
  /** Typed in place of a choice. */
  response?: string;
  /** Present when the dialog closed itself because the user was away. */
  afkTimeoutMs?: number;
}

const SKIPPED = '[No preference]';
const COMPARED_LENGTH = 500;

/** The tool succeeds whether or not anybody answers. */
function isAnswered({ answers = {}, annotations = {}, response, afkTimeoutMs }: QuestionResult): boolean {
  if (afkTimeoutMs !== undefined) return false;
  const given = Object.entries(answers).filter(([question]) => !annotations[question]?.unanswered);
  return Boolean(response) || given.some(([, answer]) => answer && answer !== SKIPPED);
}

/** Stop lists only the first 1,000 characters of a scheduled prompt, so prompts are told apart by their openings. */
const opening = (prompt: string): string => prompt.trim().slice(0, COMPARED_LENGTH);

function decode(payload: Envelope & { session_crons?: { prompt?: string }[] }): HookEvent | null {
  const { hook_event_name: event, prompt = '' } = payload;
  if (event === 'PostToolUse' && payload.tool_name === 'AskUserQuestion') {
    return isAnswered(payload.tool_response ?? {}) ? { ...originOf(payload), kind: 'turn' } : null;
  }
  if (event === 'Stop') {
    const prompts = (payload.session_crons ?? []).flatMap((cron) => cron.prompt ?? []).map(opening);
    return { ...originOf(payload), kind: 'scheduled', prompts };
  }
  return prompt.startsWith('<task-notification>') ? null : decodeEnvelope({ ...payload, prompt: opening(prompt) });
}

/** Copilot runs the hooks in Claude Code's settings too. It sets this variable for hooks alone, not in its shell. */
const isCopilot = (): boolean => Boolean(process.env.COPILOT_PROJECT_DIR);

function decodeForCopilot(payload: unknown): HookEvent | null {
  const event = copilotDialect.decode(payload);
  return event && { ...event, platform: 'github-copilot' };
}

export const claudeDialect: Dialect = {
  decode: (payload: Envelope) => (isCopilot() ? decodeForCopilot(payload) : decode(payload)),
  encode: encodeEnvelope,
};
