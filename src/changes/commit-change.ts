import type { ChangeState } from '../engine/state.ts';
import type { Project } from '../store/project.ts';
import { readSelection, selectionWrite } from '../store/selection.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Change, LocalCopy } from './load-change.ts';
import { localFiles, type Place, placeOf } from './place.ts';

interface Commit extends Omit<Transaction, 'events' | 'moves'> {
  state: ChangeState;
  events: string[];
  /** Makes it the change that governs the worktree. */
  selects?: boolean;
  /** The dated folder that the change moves to. */
  retireTo?: string;
}

export function isSelected({ root }: Project, { name, workflow }: Place): boolean {
  const selection = readSelection(root);
  return selection?.change === name && selection.workflow === workflow.id;
}

/**
 * Writes the next version of a change, with whatever else belongs to it, as one transaction.
 * Null when the state file, or anything else that the decision rested on, has changed meanwhile.
 */
export async function commitChange(
  project: Project,
  from: Place & { text: string | null; origin?: Change['origin'] },
  commit: Commit,
): Promise<Change | null> {
  const { workflow, name } = from;
  const to = placeOf(project, workflow, name, commit.retireTo);
  const state = { ...commit.state, state_version: commit.state.state_version + 1 };
  const saved = await workflow.save(to.folder, state);
  const { text } = saved[0];

  const writes = [...saved, ...(commit.writes ?? [])];
  if (!to.retired)
    writes.unshift({ path: localFiles(to).state, text: JSON.stringify({ text, state } satisfies LocalCopy) });
  if (from.origin === 'imported' && from.text)
    writes.push({ path: to.statePath.replace(/(?=\.\w+$)/, '.original'), text: from.text });
  if (commit.selects && !isSelected(project, to)) writes.push(selectionWrite({ workflow: workflow.id, change: name }));
  const at = new Date().toISOString();
  const { transact } = await import('../store/transaction.ts');
  const committed = await transact(project.root, {
    expects: new Map([...(commit.expects ?? []), [from.statePath, from.text]]),
    moves: to.retired ? [{ from: from.folder, to: to.folder }] : [],
    writes,
    removes: [...(to.retired ? [to.runtime] : []), ...(commit.removes ?? [])],
    events: commit.events.map((event) => ({
      at,
      change: name,
      event,
      phase: state.phase,
      version: state.state_version,
    })),
  });
  return committed ? { ...to, text, state, origin: 'local' } : null;
}
