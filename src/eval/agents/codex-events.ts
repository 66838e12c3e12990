import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { ifPresent } from '../../store/files.ts';
import type { Tokens, TranscriptEntry } from '../records.ts';
import type { Heard, Spent } from './driver.ts';
import { figure, matching, valuesIn } from './events.ts';
import { apartFromCache, sumTokens } from './tokens.ts';

export const codexHome = (scratch: string): string => path.join(scratch, 'codex');

const USAGE = v.pipe(
  v.object({
    input_tokens: figure,
    cached_input_tokens: figure,
    cache_write_input_tokens: figure,
    output_tokens: figure,
  }),
  v.transform((usage) =>
    apartFromCache({
      input: usage.input_tokens,
      output: usage.output_tokens,
      cacheRead: usage.cached_input_tokens,
      cacheWrite: usage.cache_write_input_tokens,
    }),
  ),
);
const COUNT = v.object({
  payload: v.object({
    type: v.literal('token_count'),
    info: v.object({ total_token_usage: USAGE, last_token_usage: USAGE }),
  }),
});
const ITEM = v.object({
  type: v.literal('item.completed'),
  item: v.looseObject({
    type: v.string(),
    text: v.optional(v.string(), ''),
    command: v.optional(v.string()),
    aggregated_output: v.optional(v.string(), ''),
  }),
});
const COMPLETED = v.object({ type: v.literal('turn.completed'), usage: USAGE });
const FAILED = v.object({ type: v.literal('turn.failed'), error: v.object({ message: v.string() }) });
const RETRYING = v.object({ type: v.literal('error'), message: v.string() });

export function readCodex(stdout: string, before: Spent, scratch: string): Heard {
  const values = valuesIn(stdout);
  const [completed] = matching(COMPLETED, values);
  const error = matching(FAILED, values)[0]?.error.message;
  const replies = savedReplies(path.join(codexHome(scratch), 'sessions'));
  return {
    session: matching(v.object({ thread_id: v.string() }), values)[0]?.thread_id ?? null,
    transcript: matching(ITEM, values).flatMap(entries),
    outcome: error ? { error } : completed && {},
    retrying: matching(RETRYING, values.slice(-1))[0]?.message,
    tokens: sumTokens(replies) ?? completed?.usage ?? before.tokens,
    costUsd: null,
    turns: replies.length,
  };
}

/** What each reply billed. The output leaves out subagents and an unfinished turn, and the saved threads do not. */
function savedReplies(folder: string): Tokens[] {
  const counts = (ifPresent(() => fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })) ?? [])
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap((name) => matching(COUNT, valuesIn(fs.readFileSync(path.join(folder, name), 'utf8'))));
  // A count is repeated when rate limits change, and in a thread that is forked from another.
  return [...new Map(counts.map(({ payload: { info } }) => [JSON.stringify(info), info.last_token_usage])).values()];
}

function entries({ item }: v.InferOutput<typeof ITEM>): TranscriptEntry[] {
  const { id: _id, type, text, command, aggregated_output, ...details } = item;
  if (type === 'reasoning' || type === 'error') return [];
  if (type === 'agent_message') return [{ role: 'agent', text }];
  if (command === undefined) return [{ role: 'tool', tool: type, text: JSON.stringify(details) }];
  return [
    { role: 'tool', tool: 'shell', text: command },
    { role: 'result', text: aggregated_output },
  ];
}
