import { type Message, message } from '../../engine/finding.ts';
import { errorCode } from '../../store/files.ts';
import { addCodeGraph } from './codegraph.ts';
import type { Companion, Destination, Outcome } from './companion.ts';
import { addFlowKit } from './flow-kit.ts';
import { addOpenSpecSkills } from './openspec.ts';
import { addSuperpowers } from './superpowers.ts';

export const COMPANIONS = {
  openspec: { name: 'OpenSpec', workflows: ['classic'], add: addOpenSpecSkills },
  superpowers: { name: 'Superpowers', workflows: ['classic'], add: addSuperpowers },
  codegraph: { name: 'CodeGraph', workflows: ['classic'], add: addCodeGraph },
  'flow-kit': { name: 'flow-kit', workflows: ['flow'], add: ({ root }) => addFlowKit(root) },
} satisfies Record<string, Companion>;

export type CompanionId = keyof typeof COMPANIONS;
export const COMPANION_IDS = Object.keys(COMPANIONS) as CompanionId[];

/** Adds each in turn. One that fails costs only itself. `progress` shows the work until its result is called. */
export async function addCompanions(
  ids: CompanionId[],
  destination: Destination,
  progress: (work: Message) => () => void,
): Promise<(Outcome & { id: CompanionId })[]> {
  const outcomes: (Outcome & { id: CompanionId })[] = [];
  for (const id of ids) {
    const { name, add } = COMPANIONS[id];
    const done = progress(message('companion-adding', { name }));
    try {
      outcomes.push({ id, ...(await add(destination)) });
    } catch (error) {
      if (!errorCode(error)) throw error;
      const reason = (error as Error).message;
      outcomes.push({ id, status: 'failed', says: [message('companion-failed', { id, name, reason })] });
    } finally {
      done();
    }
  }
  return outcomes;
}
