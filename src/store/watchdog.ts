import { spawn } from 'node:child_process';
import { killTreeScript } from './kill-tree.ts';

export interface Watchdog {
  /** Has it kill the tree now, which keeps this process free during the grace. */
  trigger(): Promise<void>;
  dismiss(): void;
}

/**
 * Kills a process tree when this process is gone, even by SIGKILL. Not for Windows.
 * It is a shell that waits for its input to close, and starts Node only then.
 */
export function startWatchdog(leader: number, graceMs: number): Watchdog {
  const shell = spawn('/bin/sh', ['-c', 'read -r line; exec "$0" -e "$SCRIPT"', process.execPath], {
    cwd: '/',
    env: { ...process.env, NODE_OPTIONS: '', SCRIPT: killTreeScript(leader, graceMs) },
    stdio: ['pipe', 'ignore', 'ignore'],
    // A signal to this process's group must not reach it.
    detached: true,
  });
  const ended = new Promise<void>((resolve) => shell.on('error', () => resolve()).on('exit', () => resolve()));
  return {
    trigger() {
      shell.stdin?.destroy();
      return ended;
    },
    dismiss() {
      // Once at work, it alone knows the processes that have lost their parent.
      if (!shell.stdin?.destroyed) shell.kill('SIGKILL');
    },
  };
}
