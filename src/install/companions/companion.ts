import type { Message } from '../../engine/finding.ts';
import { type Run, runProgram } from '../../store/run-program.ts';

export interface Destination {
  root: string;
  /** The folders of skills that the chosen platforms read, relative to the root. */
  skills: string[];
}

/** Another project's work that a workflow can use and does without. */
export interface Companion {
  name: string;
  /** The workflows for which the wizard preselects it. */
  workflows: string[];
  /** Throws an error with a `code` when it fails, having left nothing behind. */
  add(destination: Destination): Promise<Outcome>;
}

export interface Outcome {
  status: 'installed' | 'present' | 'skipped' | 'failed';
  says: Message[];
}

export function failure(reason: string): Error {
  return Object.assign(new Error(reason), { code: 'ECOMPANION' });
}

/** What a program printed. One that fails or outlasts its limit throws, with its own reason. */
export async function succeed(argv: string[], run: Run & { timeoutMs: number }): Promise<string> {
  const { code, timedOut, stdout, stderr } = await runProgram(argv, run);
  if (code === 0) return stdout.trim();
  const lines = stderr.trim().split(/\r?\n/);
  const reason = lines.find((line) => /^(?:fatal|error|npm error)\b/i.test(line)) ?? lines.at(-1);
  throw failure(`${argv[0]}: ${timedOut ? `ETIMEDOUT (${run.timeoutMs / 1000} s)` : reason || `exit ${code}`}`);
}
