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

export function selectionWrite(selection: Selection): Write {
  const record = { schema: 'comet.selection.v2', ...selection, branch: null };
  return { path: SELECTION, text: `${JSON.stringify(record, null, 2)}\n` };
}
