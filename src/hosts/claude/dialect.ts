import type { HookEvent } from '../../guard/events.ts';
import type { Dialect } from '../platform.ts';

interface Payload {
  hook_event_name?: string;
  session_id?: string;
  cwd?: string;
  agent_id?: string;
  agent_type?: string;
  prompt?: string;
  last_assistant_message?: string;
  session_crons?: { prompt?: string }[];
  tool_name?: string;
  tool_input?: Record<string, unknown>;
  tool_response?: QuestionResult;
}

interface QuestionResult {
  /** By question. */
  answers?: Record<string, string>;
  annotations?: Record<string, { unanswered?: string }>;
  /** Typed in place of a choice. */
  response?: string;
  /** Present when the dialog closed itself because the user was away. */
  afkTimeoutMs?: number;
}

const FILE_TOOLS = ['Write', 'Edit', 'MultiEdit', 'NotebookEdit'];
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

function decode(payload: Payload): HookEvent | null {
  const from = { cwd: payload.cwd ?? process.cwd(), session: payload.session_id };
  const { tool_name: tool = '', tool_input: input = {} } = payload;
  switch (payload.hook_event_name ?? 'PreToolUse') {
    case 'PreToolUse': {
      if (tool === 'Agent' || tool === 'Task') {
        return { ...from, kind: 'delegate', agent: String(input.subagent_type), prompt: String(input.prompt) };
      }
      const target = input.file_path ?? input.notebook_path;
      return FILE_TOOLS.includes(tool) && typeof target === 'string'
        ? { ...from, kind: 'write', paths: [target] }
        : null;
    }
    case 'PostToolUse':
      return tool === 'AskUserQuestion' && isAnswered(payload.tool_response ?? {}) ? { ...from, kind: 'turn' } : null;
    case 'UserPromptSubmit': {
      const { prompt = '' } = payload;
      return payload.agent_id || prompt.startsWith('<task-notification>')
        ? null
        : { ...from, kind: 'turn', prompt: opening(prompt) };
    }
    case 'Stop':
      return {
        ...from,
        kind: 'scheduled',
        prompts: (payload.session_crons ?? []).flatMap(({ prompt }) => prompt ?? []).map(opening),
      };
    case 'SessionStart':
      return { ...from, kind: 'start' };
    case 'SubagentStop':
      return {
        ...from,
        kind: 'subagent-answer',
        agent: payload.agent_type ?? '',
        answer: payload.last_assistant_message ?? '',
      };
    default:
      return null;
  }
}

export const claudeDialect: Dialect = {
  decode: (payload) => decode(payload as Payload),
  encode: (reply) =>
    JSON.stringify({
      hookSpecificOutput:
        reply.kind === 'deny'
          ? { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reply.reason }
          : { hookEventName: 'SessionStart', additionalContext: reply.text },
    }),
};
