import { type Message, message } from '../../engine/finding.ts';
import { experimentFolder, listResults } from '../../eval/layout.ts';
import { CONTROL, type Results } from '../../eval/records.ts';

import { exists, readRuntime } from '../../store/files.ts';
import type { Project } from '../../store/project.ts';
import { transact } from '../../store/transaction.ts';
import { ARTIFACTS } from '../../workflows/check-notes.ts';
import type { Creation } from './creation.ts';

/** How one scenario fared. `detail` is why its first failed run failed. */
export type Tally = { task: string; passed: number; runs: number; detail: string };

/** What Comet saw in red. It lies where only Comet may write, and travels with the change. */
interface RedRecord {
  scenarios: string;
  agent: string;
  experiment: string;
  tallies: Omit<Tally, 'detail'>[];
}

const redFile = ({ place }: Creation): string => `${place.folder}/${ARTIFACTS}/red.json`;

export const readRed = (root: string, creation: Creation): RedRecord | null => readRuntime(root, redFile(creation));

export async function writeRed(root: string, creation: Creation, record: RedRecord): Promise<void> {
  await transact(root, { writes: [{ path: redFile(creation), text: `${JSON.stringify(record, null, 2)}\n` }] });
}

export function talliesOf({ experiment, runs }: Results, treatment: string): Tally[] {
  return experiment.tasks.map(({ name }) => {
    const own = runs.filter((run) => run.task === name && run.treatment === treatment);
    const failed = own.filter(({ outcome }) => outcome !== 'passed');
    return {
      task: name,
      passed: own.length - failed.length,
      runs: own.length,
      detail: failed[0]?.attribution?.detail ?? '',
    };
  });
}

export const recordsOf = (experiment: string): string => `${experimentFolder(experiment)}/records`;

/** Transcripts stay on the machine that made them. */
export function transcriptLines({ root }: Project, creation: Creation): Message[] {
  const without = readRed(root, creation)?.experiment;
  const latest = listResults(root).find(
    ({ experiment: { skill, treatments } }) =>
      skill?.name === creation.place.name && treatments.some((each) => each !== CONTROL),
  );
  return [
    ...(without && exists(root, recordsOf(without))
      ? [message('creator-transcripts-without', { folder: recordsOf(without) })]
      : []),
    ...(latest ? [message('creator-transcripts-with', { folder: recordsOf(latest.experiment.id) })] : []),
  ];
}
