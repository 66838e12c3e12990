import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import spawn from 'cross-spawn';
import { errorCode } from './files.ts';
import { killGroup, killTree } from './kill-tree.ts';
import { onInterrupt } from './on-interrupt.ts';
import { ruleOutFullDisk } from './room.ts';
import { startWatchdog } from './watchdog.ts';

export interface Run {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  /** Runs the command line in the system's shell. */
  shell?: boolean;
  /** A file that takes both output streams. They are then not returned. */
  log?: string;
  /** A program with a limit runs as its own process group, none of which outlives the call. */
  timeoutMs?: number;
  /** Also a limit, for a program that runs until it is told to stop. It gets SIGTERM and a grace before the kill. */
  until?: AbortSignal;
}

export interface Ran {
  /** Null when the program was killed or could not be started. */
  code: number | null;
  timedOut: boolean;
  /** It was stopped for printing too much, and its output is cut short. */
  flooded?: true;
  /** The program is not installed. */
  missing: boolean;
  stdout: string;
  stderr: string;
}

const GRACE_MS = 3000;
const OUTPUT_POLL_MS = 50;
const KEPT_OF_FLOOD = 64 * 1024;
/** What a program with a limit may print: to a log, and to each stream that is read into memory. */
const OUTPUT_MB = { logged: 256, returned: 64 };

/** Runs a program to its end. Its streams are files, because pipes between Node processes break in agents' sandboxes. */
export async function runProgram([program = '', ...args]: readonly string[], run: Run): Promise<Ran> {
  const opened: number[] = [];
  const open = (file?: string): number => {
    const stream = file ? fs.openSync(file, 'w') : namelessFile();
    opened.push(stream);
    return stream;
  };
  try {
    const [input, output] = [run.input ? open() : 'ignore', open(run.log)] as const;
    const errors = run.log ? output : open();
    if (input !== 'ignore') writeAt(input, Buffer.from(run.input ?? ''), 0);
    const limitMb = run.log ? OUTPUT_MB.logged : OUTPUT_MB.returned;
    const flooding = (): number[] => [output, errors].filter((stream) => sizeOf(stream) > limitMb * 2 ** 20);
    const ended = await supervise(program, args, run, [input, output, errors], () => flooding().length > 0);
    if (ended.flooded) {
      for (const stream of flooding()) fs.ftruncateSync(stream, KEPT_OF_FLOOD);
      Object.assign(ended, { code: null, stderr: `\nComet stopped it after ${limitMb} MB of output.\n` });
    }
    assertRoom(output, run.log ?? os.tmpdir());
    const isUnexplained = run.timeoutMs === undefined ? ended.code === 128 && !sizeOf(errors) : ended.code;
    if (isUnexplained) ruleOutFullDisk(run.cwd);
    const read = (stream: number): string => (run.log ? '' : readFromStart(stream));
    return { ...ended, stdout: read(output), stderr: read(errors) + ended.stderr };
  } finally {
    for (const stream of opened) fs.closeSync(stream);
  }
}

/** A temporary file that is gone when it is closed, however this process ends. */
function namelessFile(): number {
  const file = path.join(os.tmpdir(), `comet-${randomUUID()}`);
  const stream = fs.openSync(file, 'wx+', 0o600);
  fs.unlinkSync(file);
  return stream;
}

const sizeOf = (stream: number): number => fs.fstatSync(stream).size;

/** Leaves the stream's position alone, which the program shares. A disk that is nearly full takes only a part. */
function writeAt(stream: number, bytes: Buffer, position: number): void {
  for (let done = 0; done < bytes.length; )
    done += fs.writeSync(stream, bytes, done, bytes.length - done, position + done);
}

/** Throws on a full disk, where a program's output is cut short and its failure is no answer. */
function assertRoom(stream: number, path: string): void {
  const size = sizeOf(stream);
  try {
    writeAt(stream, Buffer.alloc(4096), size);
  } catch (error) {
    throw Object.assign(error as Error, { path });
  }
  fs.ftruncateSync(stream, size);
}

function readFromStart(stream: number): string {
  const bytes = Buffer.alloc(sizeOf(stream));
  return bytes.toString('utf8', 0, fs.readSync(stream, bytes, 0, bytes.length, 0));
}

async function supervise(
  program: string,
  args: string[],
  run: Run,
  stdio: (number | 'ignore')[],
  floods: () => boolean,
): Promise<Omit<Ran, 'stdout'>> {
  const { cwd, env, shell, timeoutMs, until } = run;
  const isLimited = timeoutMs !== undefined || until !== undefined;
  const detached = isLimited && process.platform !== 'win32';
  const child = spawn(program, args, { cwd, env, shell, stdio, detached, windowsHide: true });
  const ended = new Promise<Omit<Ran, 'stdout'>>((resolve) => {
    child.on('error', (error) =>
      resolve({ code: null, timedOut: false, missing: errorCode(error) === 'ENOENT', stderr: error.message }),
    );
    child.on('exit', (code) => resolve({ code, timedOut: false, missing: false, stderr: '' }));
  });
  const { pid } = child;
  if (!isLimited || !pid) return ended;

  const graceMs = until ? GRACE_MS : 0;
  const watchdog = detached ? startWatchdog(pid, graceMs) : null;
  const forget = onInterrupt(() => {
    // The call never returns, so that nobody takes the killed program for a failed one.
    child.removeAllListeners('exit');
    killTree(pid, graceMs);
    watchdog?.dismiss();
  });
  let timer: NodeJS.Timeout | undefined;
  let meter: NodeJS.Timeout | undefined;
  const cause = await new Promise<'exit' | 'timeout' | 'flood' | 'stop'>((resolve) => {
    void ended.then(() => resolve('exit'));
    if (timeoutMs !== undefined) timer = setTimeout(resolve, timeoutMs, 'timeout');
    meter = setInterval(() => floods() && resolve('flood'), OUTPUT_POLL_MS);
    if (until?.aborted) resolve('stop');
    until?.addEventListener('abort', () => resolve('stop'), { once: true });
  });
  clearTimeout(timer);
  clearInterval(meter);
  if (until && cause !== 'flood') await watchdog?.trigger();
  if (child.exitCode === null && child.signalCode === null) killTree(pid);
  const result = await ended;
  if (detached) killGroup(pid);
  watchdog?.dismiss();
  forget();
  return { ...result, timedOut: cause === 'timeout', ...(floods() && { flooded: true }) };
}
