import path from 'node:path';
import { type Finding, message } from '../engine/finding.ts';
import { holds } from '../engine/state.ts';
import { runCheck } from '../evidence/checks.ts';
import { excerptOf } from '../evidence/excerpt.ts';
import { calledFor } from '../evidence/implementation.ts';
import { showsRed } from '../evidence/red.ts';
import { openRepository } from '../evidence/repository.ts';
import { isTestFile } from '../evidence/test-files.ts';
import type { Check } from '../store/config.ts';
import { listFolder } from '../store/files.ts';
import { git } from '../store/git.ts';
import { fileName, RUNTIME } from '../store/paths.ts';
import { differences } from '../store/refs.ts';
import { resetTo } from './worktrees.ts';

const COMMITS_TRIED = 5;
/** In changes. This many take some tenths of a second to copy and remove. */
const LONG_ARCHIVE = 500;

/** A worktree that holds the commit `to`, which is `from` with a task's work. */
export interface Work {
  root: string;
  from: string;
  to: string;
}

export const logOf = ({ id }: Check): string => `${RUNTIME}/logs/${fileName(id)}.log`;

/**
 * Runs a task's own check, which must pass, and those of the project that its files call for. Until every task is in,
 * some of the project's checks may be expected to fail, so there only a failure that is new counts.
 */
export async function failedChecks(
  { root, from, to }: Work,
  own: Check | undefined,
  general: Check[],
): Promise<Finding[]> {
  const scope = await differences(root, from, to);
  const paths = scope.map((change) => change.path);
  const called = calledFor(root, general, paths, general);
  const findings: Finding[] = [];
  for (const check of [...(own ? [own] : []), ...called.filter(({ id }) => id !== own?.id)]) {
    const log = logOf(check);
    const receipt = await runCheck(root, check, { log });
    if (holds(receipt)) continue;
    const isOwn = check === own;
    let fresh: string[] | undefined;
    if (receipt.status === 'failed' && general.some(({ id }) => id === check.id)) {
      const { baselineOf, compare } = await import('../evidence/baseline.ts');
      const base = await baselineOf(root, check, {
        snapshot: { repository: await openRepository(root) },
        scope,
        start: from,
      });
      const compared = compare(root, receipt, log, base);
      // Without tests' names, a step towards passing cannot be told from a new failure.
      const isUntold = base.status === 'failed' && !(receipt.failing && base.failing);
      if (compared.result === 'old' || (isUntold && !isOwn && receipt.exit_code === base.exit_code)) continue;
      fresh = compared.fresh.length ? compared.fresh : undefined;
    }
    const params = { id: check.id, run: receipt.run, status: receipt.status, excerpt: excerptOf(root, log, fresh) };
    findings.push({ ...message('task-check-failed', params), path: path.join(root, log) });
    break;
  }
  // What the checks left behind is no work of anybody's.
  if (own || called.length) await resetTo(root, to);
  return findings;
}

/**
 * Whether the check fails with the task's tests and without its source, or else at one of its earlier commits.
 * Copying a long archive costs more than most checks, so a link to it is tried first. A failure there counts only if the
 * task's whole work passes with the link too. Anything else is settled on a full copy.
 */
export async function failsWithout({ root, from, to }: Work, check: Check, archives: string[]): Promise<boolean> {
  const [{ withProjectCopy }, { runOnce }] = [
    await import('../evidence/project-copy.ts'),
    await import('../evidence/run-once.ts'),
  ];
  const repository = await openRepository(root);
  const log = `${logOf(check)}.red`;
  const earlier = await git({ cwd: root }, ['rev-list', '--reverse', '--first-parent', `${from}..${to}^`, '--']);
  const isRed = async (shared: string[]): Promise<boolean> => {
    for (const commit of [from, ...earlier.split('\n').filter(Boolean).slice(0, COMMITS_TRIED)]) {
      const undone = (await differences(root, commit, to)).filter(
        (change) => commit !== from || !isTestFile(change.path),
      );
      const fails = await withProjectCopy(root, { repository, shared }, undone, async (copy) =>
        showsRed(root, log, check, copy.root, () => runOnce(root, check, log, copy)),
      );
      if (fails) return true;
    }
    return false;
  };
  const shared = [...new Set(archives)].filter((folder) => listFolder(root, folder).length > LONG_ARCHIVE);
  if (!shared.length) return isRed([]);
  const passes = (): Promise<boolean> =>
    withProjectCopy(root, { repository, shared }, [], async (copy) =>
      holds(await runOnce(root, check, `${log}.whole`, copy)),
    );
  const isShown = (await isRed(shared)) && (await passes());
  // What the check wrote through the link is no work of anybody's.
  await resetTo(root, to);
  return isShown || isRed([]);
}
