import { type Finding, isRefusal } from '../../engine/finding.ts';
import type { Context } from '../context.ts';
import { withDryGatherer } from '../dry-run.ts';
import { type Change, loadChange, readLocalCopy } from '../load-change.ts';
import type { Place } from '../place.ts';
import { differencesHere } from './compare-place.ts';
import { doubtsAbout, isWrittenHere } from './doubt-state.ts';

/** What `next` would make of a change's state file. */
export type Examined = { place: Place } & (
  | { trust: 'doubted' | 'differs'; change: Change | null; findings: Finding[] }
  /** `arrived`: written elsewhere, and all agrees. */
  | { trust: 'own' | 'arrived' | 'imported'; change: Change; findings?: undefined }
);

/** The judgement that `next` begins with, with nothing written. */
export async function examine(context: Context, place: Place): Promise<Examined> {
  const { project } = context;
  const loaded = await loadChange(project, place);
  const local = readLocalCopy(project, place);
  const doubts = await doubtsAbout(project, loaded, local);
  if (isRefusal(loaded) || doubts.length)
    return { place, trust: 'doubted', change: isRefusal(loaded) ? null : loaded, findings: doubts };
  if (isWrittenHere(loaded, local)) return { place, trust: 'own', change: loaded };
  const findings = await withDryGatherer(context, place, (facts) => differencesHere(project, loaded, facts));
  if (findings.length) return { place, trust: 'differs', change: loaded, findings };
  return { place, trust: loaded.origin === 'imported' ? 'imported' : 'arrived', change: loaded };
}

export async function examineAll(context: Context, places: Place[]): Promise<Examined[]> {
  const examined: Examined[] = [];
  for (const place of places) examined.push(await examine(context, place));
  return examined;
}
