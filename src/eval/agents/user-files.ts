// A run takes the user's sign-in and choice of model from their own set-up, and nothing that would steer the agent.
import fs from 'node:fs';
import path from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { errorCode, ifReadable } from '../../store/files.ts';

export const readUserFile = (file: string): string => ifReadable(() => fs.readFileSync(file, 'utf8')) ?? '';

/** These top-level settings, as far as they are set. */
export function picked(settings: unknown, keys: readonly string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(settings ?? {}).filter(([key]) => keys.includes(key)));
}

/** The same from a JSON file. */
export const userSettings = (file: string, keys: readonly string[]): Record<string, unknown> =>
  picked(parseJsonc(readUserFile(file)), keys);

/** Links, not copies: a token that the host renews must reach the user's own file, or they are signed out. */
export function linkSignIn(from: string, to: string, names: readonly string[]): void {
  fs.mkdirSync(to, { recursive: true, mode: 0o700 });
  for (const name of names) {
    const [source, link] = [path.join(from, name), path.join(to, name)];
    if (!fs.existsSync(source) || fs.existsSync(link)) continue;
    try {
      fs.symlinkSync(source, link);
    } catch (error) {
      // Windows keeps symbolic links for administrators.
      if (errorCode(error) !== 'EPERM') throw error;
      fs.linkSync(source, link);
    }
  }
}
