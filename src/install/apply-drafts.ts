import fs from 'node:fs';
import path from 'node:path';
import { ifPresent, listFolder, readFile } from '../store/files.ts';
import { isHome } from '../store/find-root.ts';
import { isUnder, OWNED, RUNTIME } from '../store/paths.ts';
import { replaceFile } from '../store/replace-file.ts';
import { transact } from '../store/transaction.ts';
import { changesOf, type Draft } from './draft.ts';
import { BACKUPS } from './own-files.ts';

/**
 * False when a file is no longer as it was read, and the plan must be made again.
 * The record changes last, so the same command finishes what a killed one began.
 */
export async function applyDrafts(drafts: Draft[]): Promise<boolean> {
  const isStale = ({ root, revisions, unlinks }: Draft): boolean =>
    [...revisions].some(
      ([file, { saved, text }]) =>
        saved !== text && (saved !== null || !unlinks.size) && readFile(root, file) !== saved,
    );
  if (drafts.some(isStale)) return false;
  for (const draft of drafts) if (!(await apply(draft))) return false;
  return true;
}

async function apply(draft: Draft): Promise<boolean> {
  const { root, revisions } = draft;
  const { writes, removals } = changesOf(draft);
  const remove = (file: string): void => fs.rmSync(path.resolve(root, file), { force: true, maxRetries: 3 });
  for (const file of removals) if (file !== OWNED) remove(file);
  if (writes.some(({ path: file }) => isUnder(file, BACKUPS))) makePrivate(path.resolve(root, BACKUPS));
  if (draft.isProject && writes.length) {
    const expects = new Map(writes.map(({ path: file }) => [file, revisions.get(file)?.saved ?? null]));
    if (!(await transact(root, { expects, writes }))) return false;
  } else for (const { path: file, text } of writes) replaceFile(path.resolve(root, file), text);
  if (removals.includes(OWNED)) remove(OWNED);
  for (const file of removals) removeEmptied(draft, path.dirname(path.resolve(root, file)));
  return true;
}

/** A backup may be of a file that only its owner could read, or that lay in such a folder. */
export function makePrivate(folder: string): void {
  fs.mkdirSync(folder, { recursive: true });
  fs.chmodSync(folder, 0o700);
}

/** Removes a folder if it is empty, and then those above it. */
export function removeEmptied(draft: Draft, folder: string): void {
  const isKept = draft.spared.has(folder) || (draft.isProject && folder === draft.root) || isHome(folder);
  if (isKept || listFolder(folder, '.').length || !ifPresent(() => fs.lstatSync(folder))?.isDirectory()) return;
  fs.rmdirSync(folder);
  removeEmptied(draft, path.dirname(folder));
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
