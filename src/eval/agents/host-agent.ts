import type { Language } from '../../../content/index.ts';
import { message } from '../../engine/finding.ts';
import { VERIFIER_VARIABLE } from '../../guard/events.ts';
import { keepIn, launchHost } from '../../hosts/launch.ts';
import type { Headless, Launch, Platform } from '../../hosts/platform.ts';
import type { Ran } from '../../store/run-program.ts';
import type { Agent, AgentSettings, Confinement, TurnRequest } from '../records.ts';
import type { Driver, Heard, Spent } from './driver.ts';
import { type Ending, failure, NOTHING_HEARD, unanswered } from './failure.ts';
import { skillsUsed } from './skills-used.ts';
import { tokensSince } from './tokens.ts';

/** The user's word that the machine is itself the sandbox. No file can say so, since a cloned one is not trusted. */
const UNSANDBOXED = 'COMET_EVAL_UNSANDBOXED';
const PROBE_MS = 30_000;

/** A known host as the agent. It works through its driver, and judges through the Verifier's read-only runner. */
export function hostAgent(
  platform: Platform & { headless: Headless },
  driver: Driver,
  { model, baseUrl }: AgentSettings,
  language: Language,
): Agent {
  const spent = new Map<string | null, Spent>();
  let confined: Promise<Confinement> | undefined;

  async function confine({ scratch, env }: TurnRequest): Promise<Confinement> {
    if (env[UNSANDBOXED] === '1') return 'none';
    const argv = driver.sandboxProbe();
    const ran = argv && (await launchHost({ argv }, { cwd: scratch, env, timeoutMs: PROBE_MS }));
    // A host that is its own probe and is missing says so when it is launched.
    return ran && (ran.code === 0 || (ran.missing && argv[0] === platform.id)) ? 'sandbox' : 'permissions';
  }

  function ending(launch: Launch, ran: Ran, { outcome, retrying, transcript }: Heard): Ending {
    // Time that ran out on a rate limit or a dead connection was not the agent's to use.
    const error = outcome?.error ?? retrying;
    if (error) return { ended: 'error', reply: error };
    if (!outcome || ran.code !== 0) return unanswered(language, launch, ran);
    return { ended: 'done', reply: transcript.findLast(({ role }) => role === 'agent')?.text ?? '' };
  }

  return {
    platform: platform.id,
    skills: platform.skills,

    async turn(request) {
      const { workspace, scratch, prompt, timeoutMs } = request;
      confined ??= confine(request);
      const confinement = await confined;
      const launch =
        confinement === 'permissions' && driver.needsSandbox
          ? message('agent-no-sandbox', { host: platform.name, variable: UNSANDBOXED })
          : driver.launch({ ...request, model, baseUrl, confinement, keep: keepIn(scratch) });
      if ('id' in launch) return { ...NOTHING_HEARD, ...failure(language, launch) };

      const ran = await launchHost(launch, { cwd: workspace, env: request.env, timeoutMs });
      const before = spent.get(request.session) ?? NOTHING_HEARD;
      const heard = driver.read(ran.stdout, before, scratch);
      const { session, transcript, tokens, costUsd, turns } = heard;
      if (session) spent.set(session, { tokens, costUsd, turns });
      const invoked = driver.invocation ? [...prompt.matchAll(driver.invocation)].map(([, name = '']) => name) : [];
      return {
        ...ending(launch, ran, heard),
        session,
        transcript,
        tokens: tokensSince(before.tokens, tokens),
        costUsd: costUsd === null ? null : Math.max(0, costUsd - (before.costUsd ?? 0)),
        turns: turns - before.turns,
        ...(!ran.missing && { confinement, skillsUsed: skillsUsed(workspace, platform.skills, invoked, transcript) }),
      };
    },

    async judge({ prompt, schema, scratch, timeoutMs, env }) {
      const keep = keepIn(scratch);
      const readOnly = platform.headless.launch({ root: scratch, language, prompt, schema, model, keep });
      const launch = driver.asJudge(readOnly, { baseUrl, keep });
      if ('id' in launch) return { ...NOTHING_HEARD, ...failure(language, launch) };
      const run = { cwd: scratch, env: { ...env, [VERIFIER_VARIABLE]: '1' }, timeoutMs };
      const ran = await launchHost(launch, run);
      const heard = driver.read(ran.stdout, NOTHING_HEARD, scratch);
      const { ended, reply } = ending(launch, ran, heard);
      const isRunnersOwn = ended === 'done' && !driver.judgesInWords;
      const { tokens, costUsd } = heard;
      return { ended, reply: isRunnersOwn ? platform.headless.answer(ran.stdout) : reply, tokens, costUsd };
    },
  };
}
