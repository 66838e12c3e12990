import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import spawn from 'cross-spawn';
import { errorCode } from './files.ts';
import { killGroup, killTree } from './kill-tree.ts';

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
}

export interface Ran {
  /** Null when the program was killed or could not be started. */
  code: number | null;
  timedOut: boolean;
  /** The program is not installed. */
  missing: boolean;
  stdout: string;
  stderr: string;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs a program to its end. Its streams are files, because pipes between Node processes break in agents' sandboxes. */
export async function runProgram([program = '', ...args]: readonly string[], run: Run): Promise<Ran> {
  const opened: number[] = [];
  const open = (file?: string): number => {
    const stream = file ? fs.openSync(file, 'w') : namelessFile();
    opened.push(stream);
    return stream;
  };
  try {
    const [input, output] = [open(), open(run.log)];
    const errors = run.log ? output : open();
    fs.writeSync(input, run.input ?? '', 0);
    const ended = await supervise(program, args, run, [input, output, errors]);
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

function readFromStart(stream: number): string {
  const bytes = Buffer.alloc(fs.fstatSync(stream).size);
  return bytes.toString('utf8', 0, fs.readSync(stream, bytes, 0, bytes.length, 0));
}

function supervise(program: string, args: string[], run: Run, stdio: number[]): Promise<Omit<Ran, 'stdout'>> {
  const { cwd, env, shell, timeoutMs } = run;
  const detached = timeoutMs !== undefined && process.platform !== 'win32';
  const child = spawn(program, args, { cwd, env, shell, stdio, detached, windowsHide: true });
  let timedOut = false;
  const expire = (): void => {
    timedOut = true;
    if (child.pid) killTree(child.pid);
  };
  const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
  const interrupt = (signal: NodeJS.Signals): void => {
    // The call never returns, so that nobody takes the killed program for a failed one.
    child.removeAllListeners('exit');
    if (child.pid) killTree(child.pid);
    release();
    // The libraries that remove locks and staged files each take the signal once before it ends this process.
    setInterval(() => process.kill(process.pid, signal), 10);
  };
  const release = (): void => {
    clearTimeout(timer);
    for (const signal of SIGNALS) process.off(signal, interrupt);
    if (detached && child.pid) killGroup(child.pid);
  };
  if (detached) for (const signal of SIGNALS) process.prependListener(signal, interrupt);

  return new Promise((resolve) => {
    child.on('error', (error) => {
      release();
      resolve({ code: null, timedOut, missing: errorCode(error) === 'ENOENT', stderr: error.message });
    });
    child.on('exit', (code) => {
      release();
      resolve({ code, timedOut, missing: false, stderr: '' });
    });
  });
}
