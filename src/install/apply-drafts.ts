import fs from 'node:fs';
import path from 'node:path';
import { ifPresent, listFolder, readFile } from '../store/files.ts';
import { isHome } from '../store/find-root.ts';
import { INSTALLED_BUNDLES, isUnder, OWNED, OWNED_LOCALLY, RUNTIME } from '../store/paths.ts';
import { replaceFile } from '../store/replace-file.ts';
import { transact, type Write } from '../store/transaction.ts';
import { changesOf, type Draft } from './draft.ts';
import { BACKUPS } from './own-files.ts';

/** In the order of their removal: without the local one, the shared one would take what is the user's and empty. */
const RECORDS = [OWNED, INSTALLED_BUNDLES, OWNED_LOCALLY];

/**
 * False when a file is no longer as it was read, and the plan must be made again.
 * The record changes last, so the same command finishes what a killed one began. `isAlone` says that a lock is held.
 */
export async function applyDrafts(drafts: Draft[], { isAlone = false } = {}): Promise<boolean> {
  const isStale = ({ root, revisions, unlinks }: Draft): boolean =>
    [...revisions].some(
      ([file, { saved, text }]) =>
        saved !== text && (saved !== null || !unlinks.size) && readFile(root, file) !== saved,
    );
  if (drafts.some(isStale)) return false;
  for (const draft of drafts) if (!(await apply(draft, isAlone))) return false;
  return true;
}

/** A replaced file has a copy at every moment: its backup is written before it goes, and removed once it is back. */
async function apply(draft: Draft, isAlone: boolean): Promise<boolean> {
  const { root, revisions } = draft;
  const changes = changesOf(draft);
  const records = [...draft.proofs, ...RECORDS];
  const writes = byRole(changes.writes, records, ({ path: file }) => file);
  const removals = byRole(changes.removals, records, (file) => file);
  const released = byRole([...draft.released], records, (file) => file);
  const folderOf = (file: string): string => path.dirname(path.resolve(root, file));
  const awaited = changes.writes.flatMap(({ path: file }) => foldersAbove(path.resolve(root, file)));
  const keeping = { ...draft, spared: new Set([...draft.spared, ...awaited]) };
  const remove = (files: string[], gone: string[] = []): void => {
    for (const file of files) fs.rmSync(path.resolve(root, file), { force: true, maxRetries: 3 });
    for (const folder of new Set([...files, ...gone].map(folderOf))) removeEmptied(keeping, folder);
  };
  const write = async (writes: Write[]): Promise<boolean> => {
    const expects = new Map(writes.map(({ path: file }) => [file, revisions.get(file)?.saved ?? null]));
    if (draft.isProject && writes.length) return transact(root, { expects, writes });
    for (const { path: file, text } of writes) replaceFile(path.resolve(root, file), text, { isAlone });
    return true;
  };
  remove(removals.others, released.others);
  if (writes.backups.length) makePrivate(path.resolve(root, BACKUPS));
  const [together, later] = removals.backups.length ? [[], writes.records] : [writes.records, []];
  if (!(await write([...writes.backups, ...writes.others, ...together]))) return false;
  remove(removals.backups, released.backups);
  if (!(await write(later))) return false;
  remove(records.filter((file) => removals.records.includes(file)));
  return true;
}

function byRole<Item>(items: Item[], records: string[], fileOf: (item: Item) => string) {
  const roles: Record<'backups' | 'records' | 'others', Item[]> = { backups: [], records: [], others: [] };
  for (const item of items) {
    const file = fileOf(item);
    roles[isUnder(file, BACKUPS) ? 'backups' : records.includes(file) ? 'records' : 'others'].push(item);
  }
  return roles;
}

/** A backup may be of a file that only its owner could read, or that lay in such a folder. */
export function makePrivate(folder: string): void {
  fs.mkdirSync(folder, { recursive: true });
  fs.chmodSync(folder, 0o700);
}

/** Innermost first. */
function foldersAbove(absolute: string): string[] {
  const folder = path.dirname(absolute);
  return folder === absolute ? [] : [folder, ...foldersAbove(folder)];
}

/** Removes a folder if it is empty, and then those above it. It passes over one that a killed run has removed. */
export function removeEmptied(draft: Draft, from: string): void {
  for (const folder of [from, ...foldersAbove(from)]) {
    if (draft.spared.has(folder) || (draft.isProject && folder === draft.root) || isHome(folder)) return;
    const stat = ifPresent(() => fs.lstatSync(folder));
    if (!stat) continue;
    if (!stat.isDirectory() || listFolder(folder, '.').length) return;
    fs.rmdirSync(folder);
  }
}

/** What the drafts change, as a user would name it: from the installation's root, or in full outside a project. */
export function listChanges(drafts: Draft[]): Record<'files' | 'removed', string[]> {
  const named = ({ root, isProject }: Draft, files: string[]): string[] =>
    files.filter((file) => !isUnder(file, RUNTIME)).map((file) => (isProject ? file : path.resolve(root, file)));
  return {
    files: drafts.flatMap((draft) =>
      named(
        draft,
        changesOf(draft).writes.map((write) => write.path),
      ),
    ),
    removed: drafts.flatMap((draft) => named(draft, changesOf(draft).removals)),
  };
}
