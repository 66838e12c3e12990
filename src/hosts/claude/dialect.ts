import type { HookEvent } from '../../guard/events.ts';
import { readFile } from '../../store/files.ts';
import { copilotDialect } from '../copilot/dialect.ts';
import { decodeEnvelope, type Envelope, encodeEnvelope, originOf } from '../envelope.ts';
import { COPILOT_HOOKS, callsHook } from '../hook-call.ts';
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

/**
 * Copilot, Grok and Cursor run the hooks in Claude Code's settings too. The first two set these variables for hooks
 * alone, not in their shells, and Cursor's event names are none of Claude Code's. Each is left to its own entry, so
 * that the guard runs once. Copilot is served here when it has none.
 */
function decodeForAnyHost(payload: Envelope): HookEvent | null {
  const { COPILOT_PROJECT_DIR: copilotRoot, GROK_HOOK_EVENT: isGrok } = process.env;
  if (!copilotRoot) return isGrok ? null : decode(payload);
  const event = callsHook(readFile(copilotRoot, COPILOT_HOOKS) ?? '') ? null : copilotDialect.decode(payload);
  return event && { ...event, platform: 'github-copilot' };
}

export const claudeDialect: Dialect = { decode: decodeForAnyHost, encode: encodeEnvelope };
