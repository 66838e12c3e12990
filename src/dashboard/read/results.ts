import path from 'node:path';
import { type Language, say } from '../../../content/index.ts';
import { localFiles } from '../../changes/place.ts';
import { type ChangeState, holds, type Item, type Receipt } from '../../engine/state.ts';
import type { Check } from '../../store/config.ts';
import { artifactsOf, caveatsOf, proofOf } from '../../workflows/check-notes.ts';
import { IMAGE } from '../../workflows/report.ts';
import type { CheckView, ItemView } from '../views.ts';
import type { Document } from './documents.ts';
import type { Entry } from './entries.ts';
import { referenceTo } from './references.ts';

const JUDGED: Item['result'][] = ['passed', 'failed', 'blocked'];

export function itemViews(state: ChangeState, items: readonly Item[], documents: Document[]): ItemView[] {
  const sources = new Map<Item, { path: string; line: number | null }>();
  for (const { view, lineOf } of documents) {
    const own = items.filter(({ source }) => source === view.name);
    const lines = own.length ? lineOf(own.map(({ text }) => text)) : [];
    for (const [index, item] of own.entries()) sources.set(item, { path: view.path, line: lines[index] ?? null });
  }
  const notes = new Map(state.builder_handoff?.acceptance_review.map(({ id, note }) => [id, note]));
  const earlier = new Map<string, ItemView['rounds']>();
  for (const [index, { outcome, unresolved, completed_at: at, goal_cycle, summary }] of state.history.entries()) {
    // Items are numbered anew when the requirements change, and the verdict at hand is no earlier round.
    const isCurrent = index === state.history.length - 1 && state.verification?.completed_at === at;
    if (isCurrent || goal_cycle !== state.loop.goal_cycle) continue;
    for (const { id, reason } of unresolved)
      earlier.set(id, [...(earlier.get(id) ?? []), { round: index + 1, outcome, reason: reason || summary, at }]);
  }
  return items.map((item) => {
    const { id, text, source, result, reason, role, by } = item;
    return {
      id,
      text,
      source: { label: source, path: null, line: null, ...sources.get(item) },
      result,
      reason,
      role: role ?? null,
      by: by ?? (JUDGED.includes(result) && role !== 'manual' && role !== 'unjudged' ? 'verifier' : null),
      note: notes.get(id) ?? null,
      rounds: earlier.get(id) ?? [],
    };
  });
}

/** The checks that ran, then those of the plan that have yet to. */
export function checkViews(
  { checkout, place }: Entry,
  receipts: Receipt[],
  planned: readonly Check[],
  language: Language,
): CheckView[] {
  const ran = receipts.map((receipt) => ({
    id: receipt.id,
    run: receipt.run,
    status: receipt.status,
    holds: holds(receipt),
    exitCode: receipt.exit_code,
    durationMs: receipt.duration_ms,
    failing: receipt.failing ?? [],
    caveats: [...caveatsOf(receipt), ...proofOf(receipt)].map((caveat) => say(language, caveat)),
    // Retiring a change removes its logs. Any under its name are those of a later change.
    log: place.retired ? null : referenceTo(checkout, localFiles(place).log(receipt.id)),
    artifacts: artifactsOf(receipt).flatMap((file) => {
      const ref = referenceTo(checkout, `${place.folder}/${file}`);
      return ref ? { name: path.posix.basename(file), ref, isImage: IMAGE.test(file) } : [];
    }),
  }));
  const idle = {
    status: 'pending',
    holds: false,
    exitCode: null,
    durationMs: null,
    failing: [],
    caveats: [],
    log: null,
    artifacts: [],
  };
  const ranIds = new Set(receipts.map(({ id }) => id));
  const pending = planned.filter(({ id }) => !ranIds.has(id));
  return [...ran, ...pending.map(({ id, run }) => ({ id, run, ...idle }))];
}
