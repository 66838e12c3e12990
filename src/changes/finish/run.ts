import { message, type Refusal, refuse } from '../../engine/finding.ts';
import { redact } from '../../evidence/redact.ts';
import { unlocatedEnv } from '../../store/git.ts';
import { runProgram } from '../../store/run-program.ts';

/** Long enough for a hook that runs the tests. */
const TIMEOUT_MS = 10 * 60 * 1000;
const SHOWN_CHARACTERS = 2000;
const NO_PROMPTS = { GIT_TERMINAL_PROMPT: '0', GCM_INTERACTIVE: 'never', GH_PROMPT_DISABLED: '1', GIT_EDITOR: ':' };

/** Runs a program as the user would, with their config, hooks and signing, but with nobody to prompt. Gives its output. */
export async function runAsUser(
  cwd: string,
  argv: readonly string[],
  { input, timeoutMs = TIMEOUT_MS }: { input?: string; timeoutMs?: number } = {},
): Promise<string | Refusal> {
  const ran = await runProgram(argv, { cwd, input, timeoutMs, env: { ...unlocatedEnv(), ...NO_PROMPTS } });
  if (ran.code === 0) return ran.stdout;
  const command = argv.slice(0, argv[0] === 'gh' ? 3 : 2).join(' ');
  const output = redact(cwd, `${ran.stdout}\n${ran.stderr}`).trim().slice(-SHOWN_CHARACTERS);
  const params = { command: redact(cwd, command), output, seconds: Math.ceil(timeoutMs / 1000) };
  return refuse('gate', message(ran.timedOut ? 'finish-timed-out' : 'finish-failed', params));
}
