import path from 'node:path';
import { message, type Refusal, refuse } from '../engine/finding.ts';
import { listFolder } from '../store/files.ts';
import { experimentFolder, readResults, saveExperiment, saveRecord } from './layout.ts';
import type { Experiment, Results, RunRecord } from './records.ts';

const DEEPEST = 6;

/** Adds the runs of every shard under a folder to the project's copy of their experiment. */
export function mergeShards(root: string, folder: string, threshold?: number): Experiment | Refusal {
  const shards = resultsUnder(folder, DEEPEST).filter(({ experiment }) => /^[\p{L}\p{N}-]+$/u.test(experiment.id));
  const [first] = shards;
  if (!first) return refuse('usage', message('eval-merge-nothing', { folder }));
  const ids = new Set(shards.map(({ experiment }) => experiment.id));
  if (ids.size > 1) return refuse('conflict', message('eval-merge-mixed', { ids: [...ids].join(', ') }));

  const own = readResults(path.join(root, experimentFolder(first.experiment.id)));
  const [startedAt = ''] = shards.map(({ experiment }) => experiment.startedAt).sort();
  const experiment = { ...first.experiment, startedAt, threshold: threshold ?? first.experiment.threshold };
  const runs = new Map<string, RunRecord>();
  for (const run of [...shards, ...(own ? [own] : [])].flatMap((results) => results.runs)) {
    const key = JSON.stringify([run.task, run.treatment, run.repeat]);
    // Only an error gives way: picking among graded runs would bias the result.
    if ((runs.get(key)?.outcome ?? 'error') === 'error') runs.set(key, run);
  }
  saveExperiment(root, experiment);
  for (const run of runs.values()) saveRecord(root, experiment.id, run);
  return experiment;
}

function resultsUnder(folder: string, depth: number): Results[] {
  const results = readResults(folder);
  if (results || !depth) return results ? [results] : [];
  return listFolder(folder, '.')
    .filter((entry) => entry.isDirectory() && !['.git', 'node_modules'].includes(entry.name))
    .flatMap(({ name }) => resultsUnder(path.join(folder, name), depth - 1));
}
