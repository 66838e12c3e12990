import type { Language } from '../../../content/index.ts';
import { WORKFLOWS } from '../../workflows/registry.ts';
import type { ArchiveEntry, ArchiveQuery, ArchiveView, BoardView, Card, Status, WorkflowView } from '../views.ts';
import { builtInView, workflowOf } from './cards.ts';
import type { Checkout } from './checkouts.ts';
import { datedName, type Entry, isCancelled, type Located } from './entries.ts';
import { problemOf } from './problems.ts';

const URGENCY: Status[] = [
  'await-user',
  'blocked',
  'broken',
  'active',
  'paused',
  'documents',
  'unmanaged',
  'archived',
  'cancelled',
];
const PAGE = 50;

/** Changes may follow different versions of one protocol, and each needs a column. */
function workflowsOf(entries: Entry[]): WorkflowView[] {
  const found = new Map<string, WorkflowView>();
  for (const view of [...WORKFLOWS.map(builtInView), ...entries.map(workflowOf)]) {
    found.set(view.id, { ...view, phases: [...new Set([...(found.get(view.id)?.phases ?? []), ...view.phases])] });
  }
  return [...found.values()];
}

export function boardOf(
  { checkouts, open, retired }: { checkouts: [Checkout, ...Checkout[]]; open: Entry[]; retired: Located[] },
  cards: Card[],
  language: Language,
): BoardView {
  const [{ name, branch }] = checkouts;
  const urgency = ({ status }: Card): number => URGENCY.indexOf(status);
  return {
    project: { name, branch, language },
    workflows: workflowsOf(open),
    changes: cards.toSorted(
      (a, b) => urgency(a) - urgency(b) || Date.parse(b.updatedAt ?? '') - Date.parse(a.updatedAt ?? '') || 0,
    ),
    archived: retired.length,
    problems: checkouts.flatMap((checkout) =>
      checkout.findings.map((finding) => {
        const problem = problemOf(language, finding);
        return checkout.isHome ? problem : { ...problem, text: `${checkout.name}: ${problem.text}` };
      }),
    ),
  };
}

const archiveEntry = (located: Located): ArchiveEntry => ({
  id: located.id,
  name: located.place.name,
  workflow: workflowOf(located).id,
  date: datedName(located.place).slice(0, 10),
  status: isCancelled(located) ? 'cancelled' : 'archived',
});

export function archiveOf(retired: Located[], { search = '', offset = 0, limit = PAGE }: ArchiveQuery): ArchiveView {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (located: Located): boolean => {
    const { name, workflow, date, status } = archiveEntry(located);
    const text = `${name} ${workflow} ${date} ${status}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const found = words.length ? retired.filter(matches) : retired;
  const start = Math.max(0, Math.trunc(offset) || 0);
  return {
    total: found.length,
    offset: start,
    entries: found.slice(start, start + Math.max(0, limit)).map(archiveEntry),
  };
}
