import { runBash } from './bash/run-bash.ts';
import { Disk, type Touch } from './disk.ts';
import { isPastALimit } from './limits.ts';
import { runPowerShell } from './powershell/run-powershell.ts';
import { runProgram } from './programs/run-program.ts';
import { type Machine, Shell } from './shell.ts';

export type { Touch };

export interface CommandReading {
  touches: Touch[];
  /** It runs something whose writes cannot be seen, so the tree is audited afterwards. */
  undecided: boolean;
  /** The arguments of each call of Comet itself. */
  comet: string[][];
  /** Past a limit of size, nesting or expansion. */
  tooComplex?: boolean;
}

/** What a command would write, found by acting it out on an overlay of the file system. Never throws. */
export function readCommand(command: string, options: { cwd: string; shell: 'bash' | 'powershell' }): CommandReading {
  const disk = new Disk();
  const machine: Machine = {
    disk,
    comet: [],
    streams: new Map(),
    spent: { steps: 0, depth: 0, expanded: 0 },
    run: runProgram,
    bash: runBash,
    powershell: runPowerShell,
  };
  let tooComplex = false;
  try {
    machine[options.shell](command, new Shell(machine, options.cwd));
  } catch (error) {
    // Whatever stopped the reading, the writes seen so far stand and the audit covers the rest.
    disk.undecided = true;
    tooComplex = isPastALimit(error);
  }
  const touches = [...disk.touches.values()];
  return {
    touches,
    undecided: disk.undecided || disk.transient,
    comet: machine.comet,
    ...(tooComplex && { tooComplex }),
  };
}
