import fs from 'node:fs';
import os from 'node:os';
import { message } from '../../engine/finding.ts';
import { confined, exists } from '../../store/files.ts';
import { onInterrupt } from '../../store/on-interrupt.ts';
import { runProgram } from '../../store/run-program.ts';
import { CODEGRAPH_INDEX } from '../../workflows/steps.ts';
import { type Destination, failure, type Outcome, succeed } from './companion.ts';
import { keepOutOfGit } from './keep-out-of-git.ts';

const PACKAGE = '@colbymchenry/codegraph';
const FOLDER = '.codegraph';
const TIMEOUT_MS = 600_000;

/** Builds the index. `codegraph install`, which edits the settings of every agent of the user's, is left to them. */
export async function addCodeGraph({ root }: Destination): Promise<Outcome> {
  if (exists(root, CODEGRAPH_INDEX))
    return { status: 'present', says: [message('companion-present', { name: 'CodeGraph' })] };
  const run = { cwd: root, env: { ...process.env, DO_NOT_TRACK: '1' }, timeoutMs: TIMEOUT_MS };
  const { missing } = await runProgram(['codegraph', '--version'], run);
  // Outside the project, so that a cloned repository's .npmrc has no say in what is installed.
  if (missing) await succeed(['npm', 'install', '--global', PACKAGE], { ...run, cwd: os.tmpdir() });
  const made = confined(root, exists(root, FOLDER) ? CODEGRAPH_INDEX : FOLDER);
  const undo = (): void => fs.rmSync(made, { recursive: true, force: true, maxRetries: 3 });
  const forget = onInterrupt(undo);
  try {
    await succeed(['codegraph', 'init', '-i'], run);
    if (!exists(root, CODEGRAPH_INDEX)) throw failure(`ENOENT: ${CODEGRAPH_INDEX}`);
    await keepOutOfGit(root, FOLDER);
  } catch (error) {
    undo();
    throw error;
  } finally {
    forget();
  }
  return { status: 'installed', says: [message('codegraph-added')] };
}
