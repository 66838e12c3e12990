import fs from 'node:fs';
import path from 'node:path';
import { type Ran, type Run, runProgram } from '../store/run-program.ts';
import type { Launch } from './platform.ts';

/** Runs a host to its end. The launch's variables are laid over `run.env`. */
export function launchHost({ argv, input, env }: Launch, run: Pick<Run, 'cwd' | 'env' | 'timeoutMs'>): Promise<Ran> {
  return runProgram(argv, { ...run, input, env: { ...run.env, ...env } });
}

/** Gives a function that puts text in a file of the folder, for this user's eyes only, and gives the file's path. */
export function keepIn(folder: string): (name: string, text: string) => string {
  return (name, text) => {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode: 0o600 });
    return file;
  };
}
