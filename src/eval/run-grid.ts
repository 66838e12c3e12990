import os from 'node:os';
import path from 'node:path';
import { contentPath } from '../../content/index.ts';
import type { Finding } from '../engine/finding.ts';
import { redactor } from '../evidence/redact.ts';
import { sideBySide } from '../store/side-by-side.ts';
import { withTemporaryFolder } from '../store/temporary-folder.ts';
import { saveRecord } from './layout.ts';
import { limitReached } from './limits.ts';
import type { Cell, RunRecord } from './records.ts';
import type { EvalRequest, Tally } from './request.ts';
import { type Bench, runCell } from './run-cell.ts';
import { startingTrees } from './starting-tree.ts';

/** Agents mostly wait for their model, so this is bounded by rate limits rather than cores. */
export const USUAL_PARALLEL = 4;

/** Makes the runs, saving each as it ends. Gives the reason, if a limit left some of them unmade. */
export function runGrid(
  { plan, agent, judge }: Pick<Bench, 'plan' | 'agent' | 'judge'>,
  cells: Cell[],
  earlier: RunRecord[],
  request: EvalRequest,
): Promise<Finding | null> {
  const { root, language } = request;
  return withTemporaryFolder('comet-eval-', async (store) => {
    const redact = redactor(root);
    const places = {
      '<eval>': store,
      '<comet>': path.dirname(contentPath()) + path.sep,
      '<tmp>': os.tmpdir() + path.sep,
    };
    const bench: Bench = {
      plan,
      agent,
      judge,
      language,
      timeoutOf: (task) => request.timeout ?? task.timeout ?? plan.timeout,
      treeOf: startingTrees(plan, agent, language, store),
      clean: (text) =>
        Object.entries(places).reduce(
          (clean, [name, folder]) => clean.replaceAll(folder, folder.endsWith(path.sep) ? name + path.sep : name),
          redact(text),
        ),
    };
    const tally: Tally = { done: 0, total: cells.length, passed: 0, errors: 0 };
    const made: RunRecord[] = [];
    let limit: Finding | null = null;
    const stop = request.progress(tally);
    try {
      await sideBySide(cells, request.parallel ?? USUAL_PARALLEL, async (cell) => {
        limit ??= limitReached(request, earlier, made);
        const task = plan.tasks.find(({ name }) => name === cell.task);
        if (limit || !task) return;
        const record = await runCell(bench, task, cell);
        saveRecord(root, plan.experiment.id, record);
        made.push({ ...record, transcript: [] });
        tally.done++;
        if (record.outcome !== 'failed') tally[record.outcome === 'passed' ? 'passed' : 'errors']++;
      });
    } finally {
      stop();
    }
    return limit;
  });
}
