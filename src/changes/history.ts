import { readText } from '../store/documents.ts';
import type { Project } from '../store/project.ts';
import { decodeHead } from '../workflows/state-file.ts';
import type { Standing } from './listed-change.ts';
import { believedState, blankState } from './load-change.ts';
import { type Place, retiredPlaces } from './place.ts';

/** The retired changes, for listing. Where the first lines of a state say all that a list shows, the rest is not parsed. */
export async function retiredStandings(project: Project): Promise<(Standing & { place: Place })[]> {
  const rows = [];
  for (const place of retiredPlaces(project)) {
    const head = decodeHead(readText(project.root, place.statePath) ?? '', place.workflow);
    const standing = head
      ? { state: { ...blankState(project, place), ...head }, doubt: null }
      : await believedState(project, place);
    rows.push({ place, ...standing });
  }
  return rows;
}
