// .comet/eval/runs/<experiment-id>/ holds experiment.json, a file in records/ for each finished run, and the reports.
import fs from 'node:fs';
import path from 'node:path';
import { confined, listFolder, readRuntime } from '../store/files.ts';
import { fileName } from '../store/paths.ts';
import { replaceFile } from '../store/replace-file.ts';
import { type Cell, CONTROL, type Experiment, type Results, type RunRecord } from './records.ts';

export const EXPERIMENTS = '.comet/eval/runs';
const EXPERIMENT = 'experiment.json';

export const experimentFolder = (id: string): string => `${EXPERIMENTS}/${id}`;

const recordFile = ({ task, treatment, repeat }: Cell): string =>
  `records/${fileName(task)}+${fileName(treatment)}+${repeat}.json`;

/** From the project's root. */
export const recordPath = (id: string, cell: Cell): string => `${experimentFolder(id)}/${recordFile(cell)}`;

/** Every run of an experiment. Treatments vary fastest, so that an experiment cut short still has its pairs. */
export function gridOf({ tasks, treatments, count }: Experiment): Cell[] {
  return Array.from({ length: count }, (_, index) =>
    tasks.flatMap(({ name }) => treatments.map((treatment) => ({ task: name, treatment, repeat: index + 1 }))),
  ).flat();
}

/** What an experiment's folder holds, or null if it is none. A damaged record is a run still to make. */
export function readResults(folder: string): Results | null {
  const experiment = readRuntime<Experiment>(folder, EXPERIMENT);
  if (experiment?.schema !== 'comet-harness.eval.v1') return null;
  const runs = gridOf(experiment).flatMap((cell) => readRuntime<RunRecord>(folder, recordFile(cell)) ?? []);
  return { experiment, runs };
}

/** A project's experiments, newest first. */
export function listResults(root: string): Results[] {
  return listFolder(root, EXPERIMENTS)
    .flatMap(({ name }) => readResults(path.join(root, experimentFolder(name))) ?? [])
    .sort((a, b) => b.experiment.startedAt.localeCompare(a.experiment.startedAt));
}

/** Whether every run of the grid has been graded. */
export const isComplete = ({ experiment, runs }: Results): boolean =>
  runs.filter(({ outcome }) => outcome !== 'error').length === gridOf(experiment).length;

/** The treatments, the control apart, that passed less than this share of their graded runs. */
export function belowThreshold({ experiment, runs }: Results, threshold: number): string[] {
  return experiment.treatments.filter((treatment) => {
    const graded = runs.filter((run) => run.treatment === treatment && run.outcome !== 'error');
    const passed = graded.filter(({ outcome }) => outcome === 'passed');
    return (
      (treatment !== CONTROL || experiment.treatments.length === 1) && !(passed.length / graded.length >= threshold)
    );
  });
}

export function saveExperiment(root: string, experiment: Experiment): void {
  saveFile(root, experiment.id, EXPERIMENT, `${JSON.stringify(experiment, null, 2)}\n`);
  fs.writeFileSync(confined(root, `${EXPERIMENTS}/.gitignore`), '*\n');
}

export function saveRecord(root: string, id: string, record: RunRecord): void {
  saveFile(root, id, recordFile(record), `${JSON.stringify(record)}\n`);
}

/** Renamed into place, so that a kill leaves the whole file or none. Gives its path from the root. */
export function saveFile(root: string, id: string, name: string, text: string): string {
  const file = `${experimentFolder(id)}/${name}`;
  replaceFile(confined(root, file), text, { flush: false });
  return file;
}
