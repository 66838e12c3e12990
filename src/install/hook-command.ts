import path from 'node:path';
import { exists } from '../store/files.ts';

const NAME = 'comet-harness';

export interface HookCommand {
  /** Works on this machine. */
  local: (platform: string) => string;
  /** Whether it names no machine path, and so may be committed. */
  portable: boolean;
}

export function isHookCommand(command: unknown): boolean {
  return typeof command === 'string' && /(?:comet-harness|comet\.cjs['"]?) hook \w/.test(command);
}

/** How a host can call this copy of Comet. The PATH that npx and npm scripts set up is gone by then, so it does not count. */
export function hookCommand(): HookCommand {
  const folders = (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => folder && !/node_modules[/\\]\.bin/.test(folder));
  if (folders.some((folder) => exists(folder, NAME)))
    return { local: (platform) => `${NAME} hook ${platform}`, portable: true };
  const launcher = path.join(__dirname, 'comet.cjs').replaceAll(path.sep, '/');
  return { local: (platform) => `node "${launcher.replace(/["$`]/g, '\\$&')}" hook ${platform}`, portable: false };
}
