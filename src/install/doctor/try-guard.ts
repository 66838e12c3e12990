import fs from 'node:fs';
import path from 'node:path';
import { contentPath } from '../../../content/index.ts';
import { placeOf } from '../../changes/place.ts';
import type { DialectName } from '../../hosts/platform.ts';
import { PROBES } from '../../hosts/probe.ts';
import { CONFIG } from '../../store/paths.ts';
import { projectWithDefaults } from '../../store/project.ts';
import { type Ran, runProgram } from '../../store/run-program.ts';
import { withTemporaryFolder } from '../../store/temporary-folder.ts';
import { native } from '../../workflows/native/workflow.ts';
import { hostPath } from '../hook-command.ts';
import type { Runnable } from './hook-entries.ts';

const TIMEOUT_MS = 15_000;
const CLOSED_FILE = 'closed.js';
/** These would tell the hook that it hears from another host, project or agent. */
const OF_THE_CALLER = /_PROJECT_DIR$|^COMET_VERIFIER$|^PATH$/i;

/**
 * Asks a hook entry about a write that it must refuse. Gives null if it did, and otherwise how it ended.
 * This happens in a throwaway project, so the user's needs no active change and keeps no record of the call.
 */
export function tryGuard(id: string, dialect: DialectName, runnable: Runnable): Promise<Ran | null> {
  return withTemporaryFolder('comet-doctor-', async (root) => {
    await closeSource(root);
    const file = path.join(root, CLOSED_FILE);
    const inherited = Object.entries(process.env).filter(([name]) => !OF_THE_CALLER.test(name));
    // A project's dependency is found from the project, so here it is this copy that answers to the name.
    const env = {
      ...Object.fromEntries(inherited),
      PATH: hostPath().join(path.delimiter),
      NODE_PATH: path.resolve(__dirname, '../..'),
    };
    const run = { cwd: root, env, timeoutMs: TIMEOUT_MS };
    if ('plugin' in runnable) {
      const plugin = put(root, 'plugin.mjs', runnable.plugin);
      const ran = await runProgram([process.execPath, contentPath('hosts', 'try-plugin.mjs'), id, plugin, file], run);
      return ran.stdout.includes(CLOSED_FILE) ? null : ran;
    }
    const { write, refuses } = PROBES[dialect];
    const shell = process.platform === 'win32' ? ['powershell', '-NoProfile', '-Command'] : ['/bin/sh', '-c'];
    const ran = await runProgram([...shell, runnable.command], { ...run, input: JSON.stringify(write(root, file)) });
    // A shell's own complaint can have the exit code of a refusal, but does not name the file.
    return refuses({ ...ran, code: ran.code ?? 1 }) && (ran.stdout + ran.stderr).includes(CLOSED_FILE) ? null : ran;
  });
}

/** A change with an empty state file closes the source, and takes no git to make. */
async function closeSource(root: string): Promise<void> {
  put(root, CONFIG, '');
  put(root, placeOf(await projectWithDefaults(root), native, 'doctor').statePath, '');
}

function put(root: string, file: string, text: string): string {
  const absolute = path.join(root, file);
  fs.mkdirSync(path.dirname(absolute), { recursive: true });
  fs.writeFileSync(absolute, text);
  return absolute;
}
