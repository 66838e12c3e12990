import path from 'node:path';
import { exists } from '../store/files.ts';

/** The name that hooks call: the one that no other tool installs. */
export const PROGRAM = 'comet-harness';

export interface HookCommand {
  /** Starts Comet on this machine. */
  program: string;
  /** Whether it names no machine path, and so may be committed. */
  portable: boolean;
}

/** The folders where a host finds programs. Those that npx and npm scripts add are gone by then, so they do not count. */
export function hostPath(): string[] {
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => folder && !/node_modules[/\\]\.bin/.test(folder));
}

/** How a host can call this copy of Comet. */
export function hookCommand(): HookCommand {
  if (hostPath().some((folder) => exists(folder, PROGRAM))) return { program: PROGRAM, portable: true };
  const launcher = path.join(__dirname, 'comet.cjs').replaceAll(path.sep, '/');
  return { program: `node "${launcher.replace(/["$`]/g, '\\$&')}"`, portable: false };
}
