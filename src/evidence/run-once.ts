import fs from 'node:fs';
import path from 'node:path';
import type { Receipt } from '../engine/state.ts';
import type { Check } from '../store/config.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../store/config-values.ts';
import { exists, runtimeFolder } from '../store/files.ts';
import { runProgram } from '../store/run-program.ts';
import { lastLines } from './excerpt.ts';
import { sandboxDenial, sandboxEnvironment } from './sandbox.ts';
import { type TestResults, watchResults } from './test-results.ts';

const UNAVAILABLE =
  /ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|ENOLOCK|audit endpoint|could not resolve host|no such command|is not recognized as/i;

export interface Run extends Pick<Receipt, 'status' | 'exit_code'> {
  results: TestResults | null;
}

/** Runs a check, with its service, in the project or in a copy of it. The log is always the project's. */
export async function runOnce(
  root: string,
  check: Check,
  log: string,
  where: { root: string; env: Record<string, string> } = { root, env: {} },
): Promise<Run> {
  const absoluteLog = path.join(runtimeFolder(root, path.dirname(log)), path.basename(log));
  const cwd = path.join(where.root, check.cwd ?? '.');
  const watch = watchResults(where.root, check, runtimeFolder(root, `${log}.reports`));
  // Many test runners watch for changes, and never exit, unless they think that they are in CI.
  const env = { CI: 'true', NO_COLOR: '1', ...process.env, ...sandboxEnvironment(), ...where.env, ...watch.env };
  const timeoutMs = (check.timeout ?? DEFAULT_TIMEOUT_SECONDS) * 1000;
  const run = () => runProgram([check.run], { cwd, shell: true, log: absoluteLog, timeoutMs, env });
  const { service } = check;
  const serviceLog = `${absoluteLog}.service`;
  const served = service
    ? await (await import('./service.ts')).withService(service, { cwd, env, log: serviceLog }, run)
    : { value: await run() };

  if ('failure' in served) {
    if (served.failure === 'taken') return { status: 'port-taken', exit_code: null, results: null };
    fs.copyFileSync(serviceLog, absoluteLog);
    return { status: sandboxDenial(lastLines(root, log)) ? 'sandboxed' : 'no-service', exit_code: null, results: null };
  }
  const { code, timedOut, flooded, stderr } = served.value;
  if (stderr) fs.appendFileSync(absoluteLog, exists(cwd, '.') ? stderr : `ENOENT: cwd ${check.cwd}`);
  if (flooded) return { status: 'flooded', exit_code: null, results: null };
  const status = timedOut ? 'timed-out' : code === 0 ? 'passed' : 'failed';
  const lines = status === 'passed' ? [] : lastLines(root, log);
  const isSkipped =
    check.optional && status === 'failed' && (code === 127 || lines.some((line) => UNAVAILABLE.test(line)));
  const results = timedOut ? null : watch.read(absoluteLog);
  return {
    status: isSkipped ? 'skipped' : sandboxDenial(lines) ? 'sandboxed' : status,
    exit_code: timedOut ? null : code,
    results,
  };
}
