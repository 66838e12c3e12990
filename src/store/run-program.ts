import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import spawn from 'cross-spawn';
import { errorCode } from './files.ts';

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
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'comet-'));
  const [input, output, errors] = ['in', 'out', 'err'].map((name) => path.join(folder, name)) as [
    string,
    string,
    string,
  ];
  const streams: number[] = [];
  try {
    fs.writeFileSync(input, run.input ?? '');
    streams.push(fs.openSync(input, 'r'), fs.openSync(run.log ?? output, 'w'));
    if (!run.log) streams.push(fs.openSync(errors, 'w'));
    const ended = await supervise(program, args, run, [streams[0], streams[1], streams.at(-1)]);
    const read = (file: string): string => (run.log ? '' : fs.readFileSync(file, 'utf8'));
    return { ...ended, stdout: read(output), stderr: read(errors) + ended.stderr };
  } finally {
    for (const stream of streams) fs.closeSync(stream);
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

function supervise(
  program: string,
  args: string[],
  run: Run,
  stdio: (number | undefined)[],
): Promise<Omit<Ran, 'stdout'>> {
  const { cwd, env, shell, timeoutMs } = run;
  const detached = timeoutMs !== undefined && process.platform !== 'win32';
  const child = spawn(program, args, { cwd, env, shell, stdio, detached, windowsHide: true });
  let timedOut = false;
  const expire = (): void => {
    timedOut = true;
    if (child.pid) void killTree(child.pid);
  };
  const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
  const interrupt = (signal: NodeJS.Signals): void => {
    release();
    process.kill(process.pid, signal);
  };
  const release = (): void => {
    clearTimeout(timer);
    for (const signal of SIGNALS) process.off(signal, interrupt);
    if (detached && child.pid) kill(-child.pid);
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

/** Kills a process, its group, and the descendants that left the group, as test runners' workers and servers do. */
async function killTree(pid: number): Promise<void> {
  const cwd = os.tmpdir();
  if (process.platform === 'win32') {
    await runProgram(['taskkill', '/pid', String(pid), '/t', '/f'], { cwd });
    return;
  }
  const table = (await runProgram(['ps', '-A', '-o', 'pid=,ppid='], { cwd })).stdout;
  const rows = table.split('\n').map((row) => row.trim().split(/\s+/).map(Number));
  const tree = new Set([pid]);
  for (const parent of tree) for (const [child, ppid] of rows) if (child && ppid === parent) tree.add(child);
  for (const member of [-pid, ...tree]) kill(member);
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch (error) {
    if (errorCode(error) !== 'ESRCH' && errorCode(error) !== 'EPERM') throw error;
  }
}
