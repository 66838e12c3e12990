import type { ChangeState } from '../../engine/state.ts';
import { lastLines, saidIn } from '../../evidence/excerpt.ts';
import type { Project } from '../../store/project.ts';
import type { Write } from '../../store/transaction.ts';
import type { Account } from '../../workflows/definition.ts';
import type { Place } from '../place.ts';

const OUTPUT_LINES = 20;

export const outputOf = (root: string, log: string): string[] => saidIn(lastLines(root, log)).slice(-OUTPUT_LINES);

/** What a workflow that keeps a summary of each task writes for this one. */
export function accountWrites(project: Project, { workflow, folder }: Place, account: Account) {
  return async (state: ChangeState): Promise<Write[]> =>
    (await workflow.summarise?.({ project, folder, state }, account)) ?? [];
}
