import fs from 'node:fs';
import { isRefusal } from '../engine/finding.ts';
import { confined, exists, ifPresent, readRuntime } from '../store/files.ts';
import { type Project, settleJournal } from '../store/project.ts';
import type { Write } from '../store/transaction.ts';
import { type Change, loadChange } from './load-change.ts';
import { localFiles, type Place } from './place.ts';
import type { Report } from './report.ts';

// A change is made with a note, which goes when `new` reports it. While the note is there, the same request may finish.

export interface Unreported {
  /** A hash of what `new` was asked for. */
  request: string;
  remarks: Pick<Report, 'findings' | 'details' | 'data'>;
}

export const unreportedWrite = (place: Place, note: Unreported): Write => ({
  path: localFiles(place).unreported,
  text: JSON.stringify(note),
});

/** The change that this very request made here, if no command has reported or moved it since. */
export async function unreportedChange(
  project: Project,
  place: Place,
  request: string,
): Promise<(Unreported & { change: Change }) | null> {
  await settleJournal(project.root);
  const note = readRuntime<Unreported>(project.root, localFiles(place).unreported);
  if (note?.request !== request) return null;
  const change = await loadChange(project, place);
  return !isRefusal(change) && change.origin === 'local' && change.state.state_version === 1
    ? { ...note, change }
    : null;
}

/** True for one command only, however many have asked for the change at once. */
export function claimReport(root: string, place: Place): boolean {
  const note = localFiles(place).unreported;
  return exists(root, note) && ifPresent(() => fs.unlinkSync(confined(root, note))) !== null;
}
