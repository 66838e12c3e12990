import fs from 'node:fs';
import path from 'node:path';
import { errorCode } from '../../store/files.ts';
import { homeFolder } from '../home.ts';

/**
 * Whether this process is inside Codex's sandbox. CODEX_SANDBOX says so on macOS only, and
 * CODEX_SANDBOX_NETWORK_DISABLED stays set for a command that the user has let out. So the proof is that Codex's own
 * folder, which Codex writes all the time, is read-only from here.
 */
export function inCodexSandbox(env: NodeJS.ProcessEnv): boolean {
  if (env.CODEX_SANDBOX) return true;
  if (!env.CODEX_THREAD_ID) return false;
  try {
    fs.accessSync(env.CODEX_HOME || path.join(homeFolder(), '.codex'), fs.constants.W_OK);
    return false;
  } catch (error) {
    return errorCode(error) === 'EROFS';
  }
}
