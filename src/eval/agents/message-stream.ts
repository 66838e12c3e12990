// Claude Code's stream of messages, which Qwen Code prints too.
import * as v from 'valibot';
import type { Tokens, TranscriptEntry } from '../records.ts';
import type { Heard } from './driver.ts';
import { figure, matching } from './events.ts';

const TEXT = v.object({ type: v.literal('text'), text: v.string() });
const BLOCK = v.variant('type', [
  TEXT,
  v.object({ type: v.literal('tool_use'), name: v.string(), input: v.unknown() }),
  v.object({ type: v.literal('tool_result'), content: v.optional(v.union([v.string(), v.array(v.unknown())]), '') }),
]);
const USAGE = v.pipe(
  v.object({
    input_tokens: figure,
    output_tokens: figure,
    cache_read_input_tokens: figure,
    cache_creation_input_tokens: figure,
  }),
  v.transform(
    (usage): Tokens => ({
      input: usage.input_tokens,
      output: usage.output_tokens,
      cacheRead: usage.cache_read_input_tokens,
      cacheWrite: usage.cache_creation_input_tokens,
    }),
  ),
);
const MESSAGE = v.object({
  type: v.picklist(['assistant', 'user']),
  parent_tool_use_id: v.nullish(v.string()),
  message: v.object({ id: v.optional(v.string()), content: v.array(v.unknown()), usage: v.nullish(USAGE, {}) }),
});
const RESULT = v.object({
  type: v.literal('result'),
  is_error: v.boolean(),
  subtype: v.string(),
  result: v.nullish(v.string()),
  errors: v.optional(v.array(v.string()), []),
  error: v.optional(v.object({ message: v.string() })),
  usage: v.optional(USAGE),
});

interface Stream extends Pick<Heard, 'session' | 'transcript' | 'outcome'> {
  /** What each reply of the model's billed. */
  replies: Tokens[];
  /** The usage in the closing message. */
  closing: Tokens | null;
}

export function readMessages(values: unknown[]): Stream {
  const messages = matching(MESSAGE, values);
  const result = matching(RESULT, values).at(-1);
  // A reply comes once for each of its blocks. One that billed nothing is the host's own notice of an error.
  const billed = messages.filter(({ type, message }) => type === 'assistant' && message.usage.output > 0);
  const why = result?.error?.message || result?.result || result?.errors.join('\n') || result?.subtype;
  return {
    session: matching(v.object({ session_id: v.string() }), values).at(-1)?.session_id ?? null,
    transcript: messages.flatMap(entries),
    outcome: result && (result.is_error ? { error: why } : {}),
    replies: [...new Map(billed.map(({ message }) => [message.id, message.usage])).values()],
    closing: result?.usage ?? null,
  };
}

function entries({ type, message, parent_tool_use_id }: v.InferOutput<typeof MESSAGE>): TranscriptEntry[] {
  return matching(BLOCK, message.content).flatMap((block): TranscriptEntry[] => {
    if (block.type === 'tool_use') return [{ role: 'tool', tool: block.name, text: JSON.stringify(block.input) }];
    if (block.type === 'tool_result') return [{ role: 'result', text: textOf(block.content) }];
    // A subagent's words come back as its tool's result.
    return type === 'assistant' && !parent_tool_use_id ? [{ role: 'agent', text: block.text }] : [];
  });
}

function textOf(content: string | unknown[]): string {
  if (typeof content === 'string') return content;
  return matching(TEXT, content)
    .map(({ text }) => text)
    .join('\n');
}
