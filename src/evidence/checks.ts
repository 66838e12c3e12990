import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Receipt } from '../engine/state.ts';
import type { Check } from '../store/config.ts';
import { exists, ifPresent, runtimeFolder } from '../store/files.ts';
import { runProgram } from '../store/run-program.ts';
import { redact } from './redact.ts';
import { sandboxDenial, sandboxEnvironment } from './sandbox.ts';

const DEFAULT_TIMEOUT_SECONDS = 900;
const TAIL_BYTES = 64 * 1024;
const EXCERPT_LINES = 30;
const LINE_CHARACTERS = 200;
const NOISE = /^\s*(?:$|at .*(?:node:|node_modules[/\\])|npm (?:ERR!|error|notice))/;
const FAILURE = /^\s*(?:not ok|FAIL|✖|×|---\s*FAIL|failures:|={3,} FAILURES|\[ERROR\]|error[[:]|\S+\(\d+,\d+\): error)/;

const UNAVAILABLE =
  /ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|ENOLOCK|audit endpoint|could not resolve host|no such command|is not recognized as/i;

export async function runCheck(root: string, check: Check, inputs: string, log: string): Promise<Receipt> {
  const absoluteLog = path.join(runtimeFolder(root, path.dirname(log)), path.basename(log));
  const cwd = path.join(root, check.cwd ?? '.');
  const started = performance.now();
  const ran = await runProgram([check.run], {
    cwd,
    shell: true,
    log: absoluteLog,
    timeoutMs: (check.timeout ?? DEFAULT_TIMEOUT_SECONDS) * 1000,
    // Many test runners watch for changes, and never exit, unless they think that they are in CI.
    env: { CI: 'true', NO_COLOR: '1', ...process.env, ...sandboxEnvironment() },
  });
  if (ran.stderr) fs.appendFileSync(absoluteLog, exists(cwd, '.') ? ran.stderr : `ENOENT: cwd ${check.cwd}`);
  const status = ran.timedOut ? 'timed-out' : ran.code === 0 ? 'passed' : 'failed';
  const lines = status === 'passed' ? [] : lastLines(root, log);
  const isSkipped =
    check.optional && status === 'failed' && (ran.code === 127 || lines.some((line) => UNAVAILABLE.test(line)));
  return {
    id: check.id,
    run: redact(root, check.run),
    status: isSkipped ? 'skipped' : sandboxDenial(lines) ? 'sandboxed' : status,
    exit_code: ran.timedOut ? null : ran.code,
    duration_ms: Math.round(performance.now() - started),
    inputs,
  };
}

/** A few redacted lines of a log: from the first failure near its end, else its last. */
export function excerptOf(root: string, log: string): string {
  const lines = lastLines(root, log).filter((line) => !NOISE.test(line));
  const failure = lines.findIndex((line) => FAILURE.test(line));
  const shown = failure < 0 ? lines.slice(-EXCERPT_LINES) : lines.slice(failure, failure + EXCERPT_LINES);
  return shown.map((line) => line.slice(0, LINE_CHARACTERS)).join('\n');
}

function lastLines(root: string, log: string): string[] {
  const file = ifPresent(() => fs.openSync(path.join(root, log), 'r'));
  if (file === null) return [];
  const tail = Buffer.alloc(TAIL_BYTES);
  const size = fs.readSync(file, tail, 0, TAIL_BYTES, Math.max(0, fs.fstatSync(file).size - TAIL_BYTES));
  fs.closeSync(file);
  return redact(root, stripVTControlCharacters(tail.toString('utf8', 0, size))).split(/\r\n|[\r\n]/);
}
