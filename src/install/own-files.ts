// Files that are wholly Comet's.
import { textHash } from '../engine/digest.ts';
import { message } from '../engine/finding.ts';
import { listFolder } from '../store/files.ts';
import type { InitOptions } from './options.ts';
import { isUnedited, type Ledger } from './owned.ts';
import type { FilePart } from './parts.ts';

export const BACKUPS = '.comet/backups';
const IGNORE = `${BACKUPS}/.gitignore`;

/** Where the file that Comet's replaced waits to be put back. */
const backupOf = (file: string): string => `${BACKUPS}/${file.replace(/^\/|:/g, '')}.original`;

function backUp({ draft, owned }: Ledger, file: string, text: string): void {
  const original = backupOf(file);
  const isFirst = !(file in owned.files) && [null, text].includes(draft.read(original));
  const backup = isFirst ? original : original.replace(/\w+$/, textHash(text).slice(0, 8));
  draft.revise(backup, () => text);
  draft.revise(IGNORE, () => '*\n');
  draft.findings.push({ ...message('file-backed-up', { backup }), path: file });
}

export function ownFile(
  ledger: Ledger,
  { path, text, isFact }: FilePart,
  { existing, purge }: Pick<InitOptions, 'existing' | 'purge'>,
): void {
  const { draft, owned } = ledger;
  const file = draft.nameOf(path);
  draft.revise(file, (current) => {
    const isSame = current !== null && textHash(current) === textHash(text);
    if (current !== null && !isSame) {
      if (existing === 'skip') return current;
      const isRecorded = file in owned.files;
      if (!isUnedited(owned, file, current) && !(isFact && isRecorded)) {
        if (existing !== 'overwrite' && !(purge && isRecorded)) {
          draft.findings.push({ id: 'file-kept', path: file });
          return current;
        }
        backUp(ledger, file, current);
      }
    }
    owned.files[file] = textHash(text);
    return isSame ? current : text;
  });
}

/** Whether a release that was cut short has put the user's file back, and left its backup. */
export const isRestored = ({ draft }: Ledger, file: string, text: string): boolean =>
  draft.read(backupOf(file)) === text;

/** Removes a file, or puts back the one that it replaced. One that the user edited goes only by force. */
export function releaseFile(ledger: Ledger, file: string, isForced: boolean): void {
  const { draft, owned } = ledger;
  draft.revise(file, (current) => {
    if (current !== null && !isUnedited(owned, file, current) && !isRestored(ledger, file, current)) {
      if (!isForced) {
        draft.findings.push({ id: 'file-left', path: file });
        return current;
      }
      backUp(ledger, file, current);
    }
    const original = draft.read(backupOf(file));
    if (original !== null) draft.revise(backupOf(file), () => null);
    return original;
  });
  draft.released.add(draft.nameOf(file)).add(draft.nameOf(backupOf(file)));
  delete owned.files[file];
}

/** The backups' ignore file goes with the last of them. */
export function tidyBackups({ draft }: Ledger): void {
  const holdsAny = (folder: string): boolean =>
    listFolder(draft.root, folder).some((entry) => {
      const file = `${folder}/${entry.name}`;
      return entry.isDirectory() ? holdsAny(file) : file !== IGNORE && draft.revisions.get(file)?.text !== null;
    });
  const isAdding = [...draft.revisions].some(
    ([file, { text }]) => file.startsWith(`${BACKUPS}/`) && file !== IGNORE && text !== null,
  );
  if (!isAdding && !holdsAny(BACKUPS)) draft.remove(IGNORE);
}
