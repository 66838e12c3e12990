import type { Shell } from './shell.ts';
import { temporaryFolder } from './spelling.ts';
import { UNKNOWN } from './text.ts';

/** The agent's shell and the hook agree on these. Any other variable may have been set by an earlier command. */
const INHERITED = ['HOME', 'USER', 'TMPDIR', 'TEMP', 'TMP', 'USERPROFILE'];

/** A variable's elements: none if it is known to be unset, and nothing if the command has not set it. */
export function lookUp(name: string, shell: Shell): string[] | undefined {
  if (name === '@' || name === '*') return shell.positional.slice(1);
  // Letters sort after digits, and need no pattern.
  if (name < ':' && /^\d+$/.test(name)) return shell.positional.slice(Number(name), Number(name) + 1);
  if (name === '#') return [String(shell.positional.length - 1)];
  if (name === '?') return [shell.status ? '0' : UNKNOWN];
  if (name === 'PWD') return [shell.cwd];
  // Any number will do: it only makes a name unique.
  if (name === '$' || name === 'RANDOM' || name === 'BASHPID') return ['12345'];
  const own = shell.variables.get(name);
  if (own || !INHERITED.includes(name)) return own;
  // A sandbox may give the agent's shell a TMPDIR that the hook lacks.
  const value =
    name === 'TMPDIR' ? temporaryFolder() : (process.env[name] ?? (name === 'HOME' && process.env.USERPROFILE));
  return value ? [value] : undefined;
}

export const scalar = (name: string, shell: Shell): string => (lookUp(name, shell) ?? [UNKNOWN])[0] ?? '';
