import { abridge, type Finding, message } from '../engine/finding.ts';
import type { Check } from '../store/config.ts';
import { git, parseRaw, RAW_DIFF } from '../store/git.ts';
import { literalGlob, matcher } from '../store/globs.ts';
import { askGit, commitOf, isAncestor, prefixOf } from '../store/refs.ts';
import type { Task } from './graph.ts';
import { failedChecks, failsWithout, type Work } from './task-checks.ts';
import { resetTo, uncommitted } from './worktrees.ts';

interface Return {
  task: Task;
  /** The project's root in the task's worktree. */
  root: string;
  commit: string;
  /** What the task started from, and what has been integrated by now. */
  base: string;
  head: string;
  general: Check[];
  /** The folders of retired changes. */
  archives: string[];
  isOwn(file: string): boolean;
}

/** Where a task's own work begins: a worker may have merged later work of others. */
export async function startOfWork(root: string, commit: string, head: string): Promise<string> {
  return (await askGit(root, 'merge-base', commit, head)) ?? head;
}

export function writeSet({ writes }: Task): (file: string) => boolean {
  return writes ? matcher(writes.flatMap((glob) => [glob, literalGlob(glob)])) : () => true;
}

/** What is wrong with a worker's commit. Nothing in this rests on the worker's word. */
export async function breachesOf(returned: Return): Promise<Finding[]> {
  const { task, root, commit, base, head, general, archives, isOwn } = returned;
  if (!(await isAncestor(root, base, commit))) return [message('return-not-descended', { base })];
  const edits = await uncommitted(root);
  if (edits.length) return [message('return-uncommitted', { paths: abridge(edits) })];

  const tip = (await commitOf(root, 'HEAD')) ?? commit;
  // The worktree goes once the task is merged, and would take along what the commit lacks.
  if (tip !== commit && !(await isAncestor(root, tip, commit))) return [message('return-leaves-work', { tip })];

  const from = await startOfWork(root, commit, head);
  const prefix = await prefixOf(root);
  const paths = parseRaw(await git({ cwd: root }, ['diff-tree', ...RAW_DIFF, from, commit])).map(({ path }) => path);
  const mayBeEmpty = task.isClaimed || task.writes?.length === 0;
  if (!paths.length && !task.check && !mayBeEmpty) return [message('return-empty')];
  const isInSet = writeSet(task);
  const outside = paths.filter(
    (path) => !path.startsWith(prefix) || isOwn(path.slice(prefix.length)) || !isInSet(path.slice(prefix.length)),
  );
  if (outside.length) return [message('return-outside', { paths: abridge(outside, 40), base: from })];

  if (tip !== commit) await resetTo(root, commit);
  const owed = !paths.length && mayBeEmpty ? { ...task, mustFailFirst: false } : task;
  const findings = await checkFindings({ root, from, to: commit }, owed, general, archives);
  if (findings.length && tip !== commit) await resetTo(root, tip);
  return findings;
}

async function checkFindings(work: Work, task: Task, general: Check[], archives: string[]): Promise<Finding[]> {
  const failures = await failedChecks(
    work,
    task.check,
    task.check ? general.filter(({ id }) => id === task.check?.id) : general,
  );
  if (failures.length || !task.check || !task.mustFailFirst) return failures;
  return (await failsWithout(work, task.check, archives)) ? [] : [message('return-never-red', { id: task.check.id })];
}
