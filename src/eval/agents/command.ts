import * as v from 'valibot';
import type { Language } from '../../../content/index.ts';
import { parseJson } from '../../documents/json.ts';
import { isRefusal, message } from '../../engine/finding.ts';
import { launchHost } from '../../hosts/launch.ts';
import type { Agent, AgentSettings, Turn } from '../records.ts';
import { failure, NOTHING_HEARD, unanswered } from './failure.ts';

const SKILLS = '.agents/skills';

const amount = v.pipe(v.number(), v.minValue(0));
const count = v.optional(v.pipe(amount, v.integer()), 0);
const ENTRY = v.object({
  role: v.picklist(['agent', 'tool', 'result']),
  text: v.string(),
  tool: v.optional(v.string()),
});
const ANSWER = v.object({
  reply: v.optional(v.string(), ''),
  error: v.optional(v.string()),
  session: v.nullish(v.string()),
  tokens: v.nullish(v.object({ input: count, output: count, cacheRead: count, cacheWrite: count }), null),
  costUsd: v.nullish(amount, null),
  turns: v.optional(v.pipe(amount, v.integer()), 1),
  transcript: v.optional(v.array(ENTRY), []),
  skillsUsed: v.optional(v.array(v.string())),
});

/** The last line if it is an answer of the protocol, so that a program may log before it. Anything else is the reply. */
function answerIn(stdout: string): unknown {
  for (const text of [stdout, stdout.trim().split('\n').at(-1) ?? '']) {
    const parsed = parseJson(text);
    const data = isRefusal(parsed) ? null : parsed.data;
    if (data && typeof data === 'object' && ('reply' in data || 'error' in data)) return data;
  }
  return { reply: stdout.trim() };
}

/** Any program as the agent: a request as JSON on its input, and its answer on its output. */
export function commandAgent(argv: string[], { model, baseUrl }: AgentSettings, language: Language): Agent {
  async function ask(request: object, run: Parameters<typeof launchHost>[1]): Promise<Turn> {
    const launch = { argv, input: JSON.stringify({ ...request, model, baseUrl }) };
    const ran = await launchHost(launch, run);
    const parsed = v.safeParse(ANSWER, answerIn(ran.stdout));
    if (ran.code !== 0 && !(parsed.success && parsed.output.error))
      return { ...NOTHING_HEARD, ...unanswered(language, launch, ran) };
    if (!parsed.success) {
      const [issue] = parsed.issues;
      const params = { program: argv.join(' '), key: v.getDotPath(issue) ?? '', reason: issue.message };
      return { ...NOTHING_HEARD, ...failure(language, message('agent-answer-invalid', params)) };
    }
    const { error, reply, session = null, transcript, ...figures } = parsed.output;
    const isUntold = reply && transcript.at(-1)?.text !== reply;
    return {
      ...figures,
      ended: error ? 'error' : 'done',
      reply: error || reply,
      session,
      transcript: isUntold ? [...transcript, { role: 'agent', text: reply }] : transcript,
    };
  }

  return {
    platform: null,
    skills: SKILLS,
    async turn({ workspace, scratch, prompt, session, timeoutMs, env }) {
      const request = { kind: 'turn', prompt, session, skills: SKILLS, scratch };
      const turn = await ask(request, { cwd: workspace, env, timeoutMs });
      // A program that names no session can still tell a later turn from the first.
      return { ...turn, session: turn.session ?? session ?? 'continued', confinement: 'none' };
    },
    judge: ({ prompt, schema, scratch, timeoutMs, env }) =>
      ask({ kind: 'judge', prompt, schema }, { cwd: scratch, env, timeoutMs }),
  };
}
