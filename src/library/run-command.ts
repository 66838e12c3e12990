import path from 'node:path';
import type { Result } from '../cli/result.ts';
import { runProgram } from '../store/run-program.ts';

/**
 * Runs a command in a process of its own. While checks run, Comet takes over signals and waits on git,
 * and neither may happen in the caller's process. That process has no terminal, so it cannot pass for the user.
 */
export async function runCommand<Answer extends Result>(
  command: string,
  name: string | undefined,
  { input, ...options }: { input?: object } & object = {},
): Promise<Answer> {
  const flags = Object.entries({ ...options, input: input && '-' }).flatMap(asFlag);
  // Switches go last: one that needed a value then meets a bare flag, which the command refuses to take for it.
  flags.sort((a, b) => Number(b.includes('=')) - Number(a.includes('=')));
  const operands = name === undefined ? [] : ['--', name];
  const program = [process.execPath, path.join(__dirname, 'comet.cjs')];
  const { code, stdout, stderr } = await runProgram([...program, command, ...flags, '--json', ...operands], {
    cwd: process.cwd(),
    input: input && JSON.stringify(input),
  });
  if (!stdout.endsWith('}\n')) throw new Error(`comet ${command}: ${stderr.trim() || (code ?? 'killed')}`);
  return JSON.parse(stdout) as Answer;
}

/** The value is joined to its flag, so that no text can be taken for another flag. */
function asFlag([option, value]: [string, unknown]): string[] {
  if (value === undefined || value === null || value === false) return [];
  const flag = `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  return [value === true ? flag : `${flag}=${String(value)}`];
}
