import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { errorCode } from './files.ts';

/** Kills a group's leader, its group, and the descendants that left it, as test runners' workers and servers do. */
export function killTree(leader: number): void {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(leader), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
    return;
  }
  // Each is stopped as it is found, so that none starts another unseen or orphans its children by ending.
  const tree = new Set([leader]);
  send(-leader, 'SIGSTOP');
  for (let known = 0; known < tree.size; ) {
    known = tree.size;
    for (const [pid, parent = 0, group = 0] of processes()) {
      if (!pid || tree.has(pid) || !(tree.has(parent) || tree.has(group))) continue;
      tree.add(pid);
      send(pid, 'SIGSTOP');
    }
  }
  for (const pid of tree) send(pid, 'SIGKILL');
  killGroup(leader);
}

export function killGroup(leader: number): void {
  send(-leader, 'SIGKILL');
}

/** Each process's id, parent and group. Small Linux images have no `ps`. */
function processes(): number[][] {
  if (!fs.existsSync('/proc/self/stat')) {
    const table = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid='], { encoding: 'utf8' }).stdout;
    return (table ?? '').split('\n').map((row) => row.trim().split(/\s+/).map(Number));
  }
  const ids = fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return ids.map((pid) => {
    const stat = unlessGone(() => fs.readFileSync(`/proc/${pid}/stat`, 'utf8')) ?? '';
    const [, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return [pid, parent, group].map(Number);
  });
}

function send(pid: number, signal: NodeJS.Signals): void {
  unlessGone(() => process.kill(pid, signal));
}

/** A process can end at any moment, or be another user's. */
function unlessGone<Result>(call: () => Result): Result | null {
  try {
    return call();
  } catch (error) {
    if (['ESRCH', 'ENOENT', 'EPERM', 'EACCES'].includes(errorCode(error) ?? '')) return null;
    throw error;
  }
}
