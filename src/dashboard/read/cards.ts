import fs from 'node:fs';
import path from 'node:path';
import { type Language, say } from '../../../content/index.ts';
import type { Report } from '../../changes/report.ts';
import { reportOn } from '../../changes/report-on.ts';
import { message } from '../../engine/finding.ts';
import type { Item } from '../../engine/state.ts';
import { ifReadable } from '../../store/files.ts';
import type { Definition } from '../../workflows/definition.ts';
import { readPin } from '../../workflows/protocol/pin.ts';
import { WORKFLOWS } from '../../workflows/registry.ts';
import type { Card, Counts, Status, WorkflowView } from '../views.ts';
import { type Entry, isCancelled, type Located } from './entries.ts';
import { failure, problemOf } from './problems.ts';

export const builtInView = ({ id, phases }: Definition): WorkflowView => ({
  id,
  title: id.charAt(0).toUpperCase() + id.slice(1),
  phases: Object.keys(phases),
});

export function workflowOf({ checkout, place: { workflow, folder } }: Located): WorkflowView {
  if (WORKFLOWS.includes(workflow)) return builtInView(workflow);
  const pin = readPin(checkout.project.root, folder);
  const name = pin && 'route' in pin ? pin.route.name : '?';
  return { id: `protocol:${name}`, title: name, phases: Object.keys(workflow.phases) };
}

/** What `comet status` says of the change. One whose step cannot be worked out is broken. */
export function reported(entry: Entry): Entry & { report: Report | undefined } {
  const { checkout, place, state, faults } = entry;
  const remarks = faults.length ? { remedy: ['next', place.name] } : {};
  try {
    return { ...entry, report: state && reportOn(checkout.project, place, state, remarks) };
  } catch (error) {
    return { ...entry, report: undefined, faults: [...faults, failure(error)] };
  }
}

export type Reported = ReturnType<typeof reported>;

function statusOf(entry: Reported): Status {
  const { faults, kind, place, state, report } = entry;
  if (faults.length) return 'broken';
  if (kind !== 'recorded') return kind;
  if (place.retired || state?.status === 'done')
    return isCancelled(entry) || state?.cancelled ? 'cancelled' : 'archived';
  if (state?.paused) return 'paused';
  return report?.continuation?.question ? 'await-user' : (state?.status ?? 'broken');
}

export function countsOf(items: readonly Pick<Item, 'result'>[]): Counts {
  const counts = { total: items.length, pending: 0, passed: 0, failed: 0, blocked: 0, unverified: 0, waived: 0 };
  for (const { result } of items) counts[result]++;
  return counts;
}

export function cardOf(entry: Reported, title: string, language: Language): Card {
  const { id, checkout, place, state, faults, report, kind, selected } = entry;
  const { name } = place;
  const idle = message(kind === 'unmanaged' ? 'view-unmanaged' : 'flow-unrecorded', { name });
  const written = ifReadable(() => fs.lstatSync(path.join(checkout.project.root, place.statePath)));
  return {
    id,
    name,
    title,
    workflow: workflowOf(entry).id,
    phase: state?.phase ?? null,
    status: statusOf(entry),
    waitsFor: say(language, faults[0] ?? report?.continuation?.question ?? report?.summary ?? idle),
    counts: countsOf(state?.acceptance ?? []),
    worktree: checkout.isHome ? null : { name: checkout.name, branch: checkout.branch },
    selected,
    updatedAt: written?.mtime.toISOString() ?? null,
    problem: faults[0] ? problemOf(language, faults[0]) : null,
  };
}
