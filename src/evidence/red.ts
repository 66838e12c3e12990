import path from 'node:path';
import { NOT_STARTED, type Receipt } from '../engine/state.ts';
import type { Check } from '../store/config.ts';
import { exists } from '../store/files.ts';
import { excerptOf } from './excerpt.ts';
import { isTestFile } from './test-files.ts';

const NOTHING_RAN =
  /no tests? (?:files? )?(?:were )?(?:found|ran|to run|collected|matched)|collected 0 items|missing script/i;

/** Runs a test that is meant to fail among the files at `where`. A command that fails because its test is not written yet shows nothing. */
export async function showsRed(
  root: string,
  log: string,
  { run: command, cwd }: Check,
  where: string,
  run: () => Promise<Pick<Receipt, 'status' | 'exit_code'>>,
): Promise<boolean> {
  const isUnwritten = command
    .split(/[\s"'=]+|::/)
    .some((word) => /^[\w./-]+\.\w+$/.test(word) && isTestFile(word) && !exists(where, path.join(cwd ?? '.', word)));
  if (isUnwritten) return false;
  const { status, exit_code } = await run();
  return status === 'failed' && !NOT_STARTED.includes(exit_code ?? 127) && !NOTHING_RAN.test(excerptOf(root, log));
}
