import { currentBranch } from './branch.ts';
import { readRuntime } from './files.ts';
import { SELECTION } from './paths.ts';
import type { Write } from './transaction.ts';

export interface Selection {
  workflow: string;
  change: string;
}

/** The change that governs this worktree. A damaged file selects nothing, and the next command rewrites it. */
export function readSelection(root: string): Selection | null {
  const { workflow, change } = readRuntime<Partial<Selection>>(root, SELECTION) ?? {};
  return typeof workflow === 'string' && typeof change === 'string' ? { workflow, change } : null;
}

export async function selectionWrite(root: string, selection: Selection): Promise<Write> {
  const branch = selection.workflow === 'classic' ? await currentBranch(root) : null;
  const record = { schema: 'comet.selection.v2', ...selection, branch };
  return { path: SELECTION, text: `${JSON.stringify(record, null, 2)}\n` };
}
