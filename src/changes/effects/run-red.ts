import { message } from '../../engine/finding.ts';
import { runCheck } from '../../evidence/checks.ts';
import { showsRed } from '../../evidence/red.ts';
import { redact } from '../../evidence/redact.ts';
import type { Check } from '../../store/config.ts';
import { redKey } from '../../workflows/gates/test-first.ts';
import { commitChange } from '../commit-change.ts';
import type { Change } from '../load-change.ts';
import { localFiles } from '../place.ts';
import type { Work } from './work.ts';

/** Runs tests that are meant to fail. */
export async function runRed(work: Work, change: Change, checks: Check[]): Promise<Change | null> {
  const { project } = work.context;
  const { root } = project;
  const seen = [...change.state.reds.seen];
  const waiting: string[] = [];
  for (const check of checks) {
    const log = localFiles(change).log(check.id);
    const run = () => runCheck(root, { ...check, retries: 0 }, { log });
    const isRed = await showsRed(root, log, check, root, () =>
      work.timed(`check:${check.id}`, message('running-check', { id: check.id }), run),
    );
    if (isRed) work.remark(message('red-seen', { id: check.id, run: redact(root, check.run) }));
    if (isRed) seen.push(redKey(check));
    else waiting.push(check.id);
  }
  if (waiting.length) work.remark(message('red-waiting', { ids: waiting.join(', ') }));
  work.facts.confirm();
  const { fingerprint } = await work.facts.fact('tree', change.state);
  return commitChange(project, change, {
    state: { ...change.state, reds: { seen, tried: fingerprint, waiting } },
    events: ['red-tried'],
  });
}
