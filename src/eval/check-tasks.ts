import type { Report } from '../changes/report.ts';
import { abridge, type Finding, message } from '../engine/finding.ts';
import { sideBySide } from '../store/side-by-side.ts';
import { withTemporaryFolder } from '../store/temporary-folder.ts';
import { copyTree } from './copy-tree.ts';
import { grade } from './grade.ts';
import type { Task } from './manifest.ts';
import type { Selection } from './plan.ts';
import type { EvalRequest } from './request.ts';
import { USUAL_PARALLEL } from './run-grid.ts';
import { copyWorkspace, runEnvironment } from './starting-tree.ts';

/** Proves the tasks themselves, with no agent: each must fail on its starting tree, and pass on its solution. */
export async function checkTasks(selection: Selection, { language, parallel, progress }: EvalRequest): Promise<Report> {
  const failing = (task: Task, overlay?: string): Promise<string[]> =>
    withTemporaryFolder('comet-run-', async (workspace) => {
      await copyWorkspace(selection, task, workspace);
      if (overlay) await copyTree(overlay, workspace);
      const checks = await grade(task, { workspace, env: runEnvironment(), language, clean: String });
      return checks.filter(({ passed }) => !passed).map(({ name }) => name);
    });
  const { tasks } = selection;
  const faults = new Map<Task, Finding[]>(tasks.map((task) => [task, []]));
  const tally = { done: 0, total: tasks.length, passed: 0, errors: 0 };
  const stop = progress(tally);
  await sideBySide(faults, parallel ?? USUAL_PARALLEL, async ([task, found]) => {
    const { name, solution } = task;
    if (!(await failing(task)).length) found.push(message('eval-passes-untouched', { name }));
    const failed = solution ? await failing(task, solution) : [];
    if (failed.length) found.push(message('eval-solution-fails', { name, checks: abridge(failed) }));
    tally.done++;
    if (!found.length) tally.passed++;
  }).finally(stop);
  const findings = [...faults.values()].flat();
  const counts = { tasks: tasks.length, solutions: tasks.filter(({ solution }) => solution).length };
  return findings.length
    ? { summary: message('refused'), refused: 'gate', findings }
    : { summary: message('eval-tasks-sound', counts), data: counts };
}
