// Written, and rewritten, by "comet init". Loads the guard from the comet-harness on PATH, if there is one.
// BRIDGE_VERSION: <version>
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

export const name = 'comet-harness';

export function apply(ctx) {
  // Asked from outside the project, so that a clone cannot supply the program.
  const { status, stdout } = spawnSync('comet-harness hook in-process', { cwd: '/', shell: true, encoding: 'utf8' });
  try {
    if (status === 0) createRequire(import.meta.url)(stdout.trim()).dsh(ctx);
  } catch (error) {
    // A plugin that throws here stops dsh from starting.
    ctx.logger.warn(error);
  }
}
