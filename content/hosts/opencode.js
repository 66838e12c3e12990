// Written by "comet init". Loads the guard from the comet-harness on PATH, and does nothing where there is none.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

export const Comet = async (host) => {
  // Asked from outside the project, so that a clone cannot supply the program.
  const { status, stdout } = spawnSync('comet-harness hook in-process', { cwd: '/', shell: true, encoding: 'utf8' });
  return status === 0 ? createRequire(import.meta.url)(stdout.trim()).opencode(host) : {};
};
