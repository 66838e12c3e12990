import path from 'node:path';
import { message } from '../engine/finding.ts';
import { runCheck } from '../evidence/checks.ts';
import { excerptOf } from '../evidence/excerpt.ts';
import { isTestFile } from '../evidence/test-files.ts';
import type { Check } from '../store/config.ts';
import { exists } from '../store/files.ts';
import { redKey } from '../workflows/gates/test-first.ts';
import { commitChange } from './commit-change.ts';
import type { Change } from './load-change.ts';
import { localFiles } from './place.ts';
import type { Work } from './work.ts';

const NOTHING_RAN =
  /no tests? (?:files? )?(?:were )?(?:found|ran|to run|collected|matched)|collected 0 items|missing script/i;
const NOT_STARTED = [126, 127, 9009];

/** Runs tests that are meant to fail. A command that fails because its test is not written yet shows nothing. */
export async function runRed(work: Work, change: Change, checks: Check[]): Promise<Change | null> {
  const { project } = work.context;
  const { root } = project;
  const seen = [...change.state.reds.seen];
  const unwritten = ({ run, cwd }: Check): boolean =>
    run
      .split(/[\s"'=]+|::/)
      .some((word) => /^[\w./-]+\.\w+$/.test(word) && isTestFile(word) && !exists(root, path.join(cwd ?? '.', word)));
  const waiting: string[] = [];
  for (const check of checks) {
    const log = localFiles(change).log(check.id);
    const run = () => runCheck(root, { ...check, retries: 0 }, { log });
    const receipt = unwritten(check)
      ? null
      : await work.timed(`check:${check.id}`, message('running-check', { id: check.id }), run);
    const isRed =
      receipt?.status === 'failed' &&
      !NOT_STARTED.includes(receipt.exit_code ?? 127) &&
      !NOTHING_RAN.test(excerptOf(root, log));
    if (isRed) work.remark(message('red-seen', { id: check.id, run: receipt.run }));
    if (isRed) seen.push(redKey(check));
    else waiting.push(check.id);
  }
  if (waiting.length) work.remark(message('red-waiting', { ids: waiting.join(', ') }));
  work.facts.forget();
  const { fingerprint } = await work.facts.fact('tree', change.state);
  return commitChange(project, change, {
    state: { ...change.state, reds: { seen, tried: fingerprint } },
    events: ['red-tried'],
  });
}
