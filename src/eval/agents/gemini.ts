import path from 'node:path';
import * as v from 'valibot';
import { userFolder } from '../../hosts/home.ts';
import type { TranscriptEntry } from '../records.ts';
import { type Driver, option } from './driver.ts';
import { figure, matching, valuesIn } from './events.ts';
import { apartFromCache, sumTokens } from './tokens.ts';
import { linkSignIn, userSettings } from './user-files.ts';

const SIGN_IN = ['oauth_creds.json', 'google_accounts.json', 'gemini-credentials.json', '.env'];

const allow = (tool: string, more = ''): string =>
  `[[rule]]\ntoolName = "${tool}"\ndecision = "allow"\npriority = 500\n${more}\n`;
const address = (baseUrl: string | null): NodeJS.ProcessEnv => (baseUrl ? { GOOGLE_GEMINI_BASE_URL: baseUrl } : {});

const ERROR = v.optional(v.object({ message: v.string() }));
const EVENT = v.variant('type', [
  v.object({ type: v.literal('message'), role: v.literal('assistant'), content: v.string() }),
  v.object({ type: v.literal('tool_use'), tool_name: v.string(), parameters: v.unknown() }),
  v.object({ type: v.literal('tool_result'), output: v.optional(v.string()), error: ERROR }),
]);
const RESULT = v.object({
  type: v.literal('result'),
  error: ERROR,
  stats: v.optional(v.object({ total_tokens: figure, input_tokens: figure, cached: figure })),
});

export const gemini: Driver = {
  sandboxProbe: () => null,

  // In a home of its own it finds none of the user's skills, extensions, hooks or instructions.
  launch({ scratch, prompt, session, model, baseUrl, confinement, keep }) {
    const own = userFolder('', 'GEMINI_CLI_HOME')('.gemini');
    linkSignIn(own, path.join(scratch, 'gemini/.gemini'), SIGN_IN);
    const settings = userSettings(path.join(own, 'settings.json'), ['security', 'model', 'privacy']);
    keep('gemini/.gemini/settings.json', JSON.stringify(settings));
    const shell = allow(
      'run_shell_command',
      confinement === 'none' ? 'allowRedirection = true' : 'commandPrefix = "comet"',
    );
    return {
      input: prompt,
      env: { GEMINI_CLI_HOME: path.join(scratch, 'gemini'), GEMINI_CLI_TRUST_WORKSPACE: 'true', ...address(baseUrl) },
      argv: [
        ...['gemini', '--output-format', 'stream-json', '--approval-mode', 'auto_edit'],
        ...['--policy', keep('gemini/policy.toml', allow('activate_skill') + shell)],
        ...[...option('--model', model), ...option('--resume', session)],
      ],
    };
  },

  judgesInWords: true,
  asJudge: (launch, { baseUrl }) => ({
    ...launch,
    argv: launch.argv.map((word, at, all) => (all[at - 1] === '--output-format' ? 'stream-json' : word)),
    env: { ...launch.env, ...address(baseUrl) },
  }),

  read(stdout, before) {
    const values = valuesIn(stdout);
    const result = matching(RESULT, values).at(-1);
    const transcript = entries(matching(EVENT, values));
    // It does not count its replies. One begins the turn, and one follows each batch of results.
    const replies = transcript.filter(
      ({ role }, at) => role !== 'result' && (transcript[at - 1]?.role ?? 'result') === 'result',
    );
    const { total_tokens: total = 0, input_tokens: input = 0, cached: cacheRead = 0 } = result?.stats ?? {};
    // Its own count of output leaves out thinking.
    const tokens = result?.stats ? apartFromCache({ input, output: total - input, cacheRead, cacheWrite: 0 }) : null;
    return {
      session: matching(v.object({ session_id: v.string() }), values)[0]?.session_id ?? null,
      transcript,
      outcome: result && { error: result.error?.message },
      tokens: sumTokens([before.tokens, tokens]),
      costUsd: null,
      turns: before.turns + replies.length,
    };
  },
};

function entries(events: v.InferOutput<typeof EVENT>[]): TranscriptEntry[] {
  const all: TranscriptEntry[] = [];
  for (const event of events) {
    const last = all.at(-1);
    if (event.type === 'tool_use')
      all.push({ role: 'tool', tool: event.tool_name, text: JSON.stringify(event.parameters) });
    else if (event.type === 'tool_result')
      all.push({ role: 'result', text: event.output ?? event.error?.message ?? '' });
    // A message comes in pieces.
    else if (last?.role === 'agent') last.text += event.content;
    else all.push({ role: 'agent', text: event.content });
  }
  return all;
}
