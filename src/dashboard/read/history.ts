import * as v from 'valibot';
import { type Language, say } from '../../../content/index.ts';
import { parseJson } from '../../documents/json.ts';
import { isRefusal, message } from '../../engine/finding.ts';
import type { ChangeState } from '../../engine/state.ts';
import { readFile } from '../../store/files.ts';
import { EVENTS } from '../../store/paths.ts';
import type { RefusedWrite, TimelineEntry } from '../views.ts';
import { isPlainFile, leadsOutside } from './confine.ts';
import { datedName, type Entry } from './entries.ts';

const MOST_ENTRIES = 200;
const RETIRING = ['archived', 'cancelled'];

const eventSchema = v.object({
  at: v.string(),
  change: v.string(),
  event: v.string(),
  phase: v.optional(v.string()),
  path: v.optional(v.string()),
  reason: v.optional(v.string()),
});
type Event = v.InferOutput<typeof eventSchema>;

/** This machine's log of the change. A name may be used again, so it begins with the change and ends with it. */
function eventsOf({ checkout, place, state }: Entry): Event[] {
  const { root } = checkout.project;
  if (leadsOutside(root, EVENTS) || !isPlainFile(root, EVENTS)) return [];
  const mention = `"change":${JSON.stringify(place.name)}`;
  const since = Date.parse(state?.created_at ?? '') || 0;
  const events = (readFile(root, EVENTS) ?? '').split('\n').flatMap((line) => {
    const parsed = line.includes(mention) ? parseJson(line) : null;
    return parsed && !isRefusal(parsed) && v.is(eventSchema, parsed.data) && Date.parse(parsed.data.at) >= since
      ? parsed.data
      : [];
  });
  if (!place.retired) return events;
  const end = events.findIndex(({ event, at }) => RETIRING.includes(event) && at >= datedName(place).slice(0, 10));
  const next = events.findIndex(({ event }, index) => index > end && event === 'created');
  return end < 0 || next < 0 ? events : events.slice(0, next);
}

/** What the state itself records, which every clone has. */
function recorded({
  created_at,
  approvals,
  builder_handoff: handoff,
  history,
  question,
}: ChangeState): TimelineEntry[] {
  const entry = (at: string, kind: TimelineEntry['kind'], label: string, detail = ''): TimelineEntry => ({
    at,
    kind,
    label,
    detail,
  });
  return [
    entry(created_at, 'created', 'created'),
    ...approvals.map(({ at, question: asked, choice, provenance }) =>
      entry(at, 'approval', asked, `${choice} (${provenance})`),
    ),
    ...(handoff ? [entry(handoff.submitted_at, 'handoff', 'handoff', handoff.summary)] : []),
    ...history.map(({ completed_at, outcome, summary }) => entry(completed_at, 'round', outcome, summary)),
    ...(question ? [entry(question.asked_at, 'question', question.id)] : []),
  ];
}

export function historyOf(
  entry: Entry,
  language: Language,
): { refusedWrites: RefusedWrite[]; timeline: TimelineEntry[] } {
  const refused: RefusedWrite[] = [];
  const timeline = entry.state ? recorded(entry.state) : [];
  let phase: string | null = null;
  for (const { at, event, path, reason, phase: reached } of eventsOf(entry)) {
    phase = reached ?? phase;
    if (event === 'write-refused' && path)
      refused.push({ at, path, phase, reason: reason ?? say(language, message('view-write-refused')) });
    else if (event !== 'created') timeline.push({ at, kind: 'event', label: event, detail: phase ?? '' });
  }
  return {
    refusedWrites: refused.slice(-MOST_ENTRIES).reverse(),
    timeline: timeline
      .filter(({ at }) => Date.parse(at))
      .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
      .slice(-MOST_ENTRIES),
  };
}
