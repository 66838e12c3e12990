import { spawn } from 'node:child_process';
import path from 'node:path';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };

/** The browser outlives the dashboard. It starts beside Node, since Windows would look for the program in a project. */
export function openBrowser(url: string, onFailure: () => void): void {
  const program = process.env.BROWSER || (OPENERS[process.platform] ?? 'xdg-open');
  spawn(program, [url], { cwd: path.dirname(process.execPath), stdio: 'ignore', detached: true })
    .on('error', onFailure)
    .unref();
}
