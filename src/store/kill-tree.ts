// These functions also run as a script of their own, so they use no import and nothing but each other.

/**
 * Kills a group's leader, its group, and the descendants that left it, as test runners' workers and servers do.
 * With a grace, they first get SIGTERM and that long to end. The call blocks meanwhile.
 */
export function killTree(leader: number, graceMs = 0): void {
  if (process.platform === 'win32') {
    const { spawnSync } = process.getBuiltinModule('node:child_process');
    spawnSync('taskkill', ['/pid', String(leader), '/t', '/f'], { stdio: 'ignore', windowsHide: true });
    return;
  }
  let tree = freeze(leader, []);
  if (graceMs) {
    for (const signal of ['SIGTERM', 'SIGCONT'] as const) for (const pid of tree) send(pid, signal);
    for (const deadline = Date.now() + graceMs; tree.length && Date.now() < deadline; ) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25);
      tree = livingKin(leader, tree);
    }
    tree = freeze(leader, tree);
  }
  for (const pid of tree) send(pid, 'SIGKILL');
  killGroup(leader);
}

export function killGroup(leader: number): void {
  send(-leader, 'SIGKILL');
}

/** A script for `node -e` that does what `killTree` does. */
export function killTreeScript(leader: number, graceMs: number): string {
  return [killGroup, freeze, livingKin, processes, send, unlessGone, `(${killTree})(${leader}, ${graceMs})`].join(';');
}

/** Stops each process as it is found, so that none starts another unseen or orphans its children by ending. */
function freeze(leader: number, known: number[]): number[] {
  send(-leader, 'SIGSTOP');
  const stopped = new Set<number>();
  for (let size = -1; size < stopped.size; ) {
    size = stopped.size;
    for (const pid of livingKin(leader, [...known, ...stopped])) {
      stopped.add(pid);
      send(pid, 'SIGSTOP');
    }
  }
  return [...stopped];
}

/** The leader and the known processes, with their children and the members of their groups. */
function livingKin(leader: number, known: number[]): number[] {
  const tree = new Set([leader, ...known]);
  return processes().flatMap((ids) => (ids.some((id) => tree.has(id)) ? ids.slice(0, 1) : []));
}

/** Each living process's id, parent and group. Small Linux images have no `ps`. */
function processes(): number[][] {
  const fs = process.getBuiltinModule('node:fs');
  const rows = fs.existsSync('/proc/self/stat')
    ? fs
        .readdirSync('/proc')
        .filter((name) => /^\d+$/.test(name))
        .map((pid) => unlessGone(() => fs.readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/\(.*\)/s, '')) ?? '')
    : process
        .getBuiltinModule('node:child_process')
        .spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'stat=', '-o', 'ppid=', '-o', 'pgid='], { encoding: 'utf8' })
        .stdout?.split('\n');
  return (rows ?? []).flatMap((row) => {
    const [pid, state, parent, group] = row.trim().split(/\s+/, 4);
    return state && !state.startsWith('Z') ? [[pid, parent, group].map(Number)] : [];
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
    if (['ESRCH', 'ENOENT', 'EPERM', 'EACCES'].includes((error as NodeJS.ErrnoException).code ?? '')) return null;
    throw error;
  }
}
