import path from 'node:path';
import type { Scope } from '../hosts/platform.ts';
import { exists, readRuntime } from '../store/files.ts';

/** The name that hooks call: the one that no other tool installs. */
export const PROGRAM = 'comet-harness';

export interface HookCommand {
  /** Starts Comet on this machine. */
  program: string;
  /** Whether it names no machine path, and so may be committed. */
  portable: boolean;
  /** The project has its own copy, which is on nobody's PATH. */
  isPinned?: true;
}

/** The folders where a host finds programs. Those that npx and npm scripts add are gone by then, so they do not count. */
export function hostPath(): string[] {
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => folder && !/node_modules[/\\]\.bin/.test(folder));
}

/** Where the package.json in a folder gets Comet from, if it does. */
export function pinnedSource(folder: string): string | undefined {
  const { dependencies, devDependencies, optionalDependencies } =
    readRuntime<Record<string, Record<string, string> | undefined>>(folder, 'package.json') ?? {};
  return { ...dependencies, ...devDependencies, ...optionalDependencies }[PROGRAM];
}

/** How a host can call Comet: the copy that the project depends on, or else this one. */
export function hookCommand(root: string, scope: Scope): HookCommand {
  // Node finds the package from any subfolder, far sooner than npx does, and never asks a registry.
  if (scope === 'project' && pinnedSource(root))
    return { program: `node -e "require('${PROGRAM}/cli')" ${PROGRAM}`, portable: true, isPinned: true };
  if (hostPath().some((folder) => exists(folder, PROGRAM))) return { program: PROGRAM, portable: true };
  const launcher = path.join(__dirname, 'comet.cjs').replaceAll(path.sep, '/');
  return { program: `node "${launcher.replace(/["$`]/g, '\\$&')}"`, portable: false };
}
