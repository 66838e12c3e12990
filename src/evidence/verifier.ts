import { type Finding, message } from '../engine/finding.ts';
import { VERIFIER_VARIABLE } from '../guard/events.ts';
import type { Caller } from '../hosts/caller.ts';
import { keepIn, launchHost } from '../hosts/launch.ts';
import type { Launch, Platform } from '../hosts/platform.ts';
import { findPlatform } from '../hosts/platforms.ts';
import type { Config } from '../store/config.ts';
import { ANSWER_JSON_SCHEMA } from './answer.ts';
import { type Packet, renderPacket } from './packet.ts';
import { redact } from './redact.ts';

export type VerifierRun =
  | { kind: 'answered'; text: string }
  | { kind: 'died'; finding: Finding }
  /** The calling agent must start Comet's subagent itself. */
  | { kind: 'subagent' }
  | { kind: 'unavailable' };

const platformFor = ({ runner }: Config['verifier'], caller: Caller): Platform | undefined =>
  runner === 'auto' ? caller.platform : findPlatform(runner);

/** Whether it is known beforehand that the calling agent must start the Verifier itself. */
export function needsSubagent(config: Config['verifier'], caller: Caller): boolean {
  const platform = platformFor(config, caller);
  if (!platform) return config.runner === 'subagent';
  return !platform.headless || (config.runner === 'auto' && platform.headless.nests?.(process.env) === false);
}

/** Gets a fresh agent to judge the packet. `auto` means the agent that is calling, never one that is merely installed. */
export async function runVerifier(
  root: string,
  config: Config['verifier'],
  caller: Caller,
  packet: Packet,
  /** Where a `command` runs: it is the project's, and a task must not be able to rewrite its own judge. */
  home = root,
): Promise<VerifierRun> {
  const launch = async (program: Launch, read = (stdout: string) => stdout): Promise<VerifierRun> => {
    const ran = await launchHost(program, {
      cwd: config.runner === 'command' ? home : root,
      env: { ...process.env, [VERIFIER_VARIABLE]: '1' },
      timeoutMs: config.timeout * 1000,
    });
    if (ran.code === 0) return { kind: 'answered', text: read(ran.stdout) };
    if (ran.timedOut) return { kind: 'died', finding: message('verifier-timed-out', { seconds: config.timeout }) };
    if (ran.flooded) return { kind: 'died', finding: message('verifier-flooded') };
    const output = redact(root, (ran.stderr.trim() || read(ran.stdout)).trim()).slice(-400);
    return { kind: 'died', finding: message('verifier-died', { code: ran.code ?? '-', output }) };
  };

  if (config.runner === 'command') return launch({ argv: [...config.command], input: JSON.stringify(packet) });
  if (needsSubagent(config, caller)) return { kind: 'subagent' };
  const headless = platformFor(config, caller)?.headless;
  if (!headless) return { kind: 'unavailable' };

  const { withTemporaryFolder } = await import('../store/temporary-folder.ts');
  return withTemporaryFolder('comet-verifier-', async (folder) => {
    const request = {
      root,
      language: packet.language,
      prompt: renderPacket(packet),
      schema: ANSWER_JSON_SCHEMA,
      model: config.model,
      keep: keepIn(folder),
    };
    const run = await launch(headless.launch(request), headless.answer);
    return run.kind === 'died' && config.runner === 'auto' ? { kind: 'subagent' } : run;
  });
}
