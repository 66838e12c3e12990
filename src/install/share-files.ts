// Files of the user's that hold an entry of Comet's.

import { withoutMarkedBlock } from '../documents/marked-block.ts';
import { ignoreFileBeside, PLATFORMS } from '../hosts/platforms.ts';
import { withoutLines } from './ignore-lines.ts';
import type { Edit, Ledger } from './owned.ts';
import type { EntryPart } from './parts.ts';
import { ownAdditions } from './recognise.ts';
import { unregisterHook } from './register-hook.ts';

export function shareFile({ draft, owned, local }: Ledger, { path, isLocal, add }: EntryPart): void {
  const file = draft.nameOf(path);
  const { edits } = isLocal ? local : owned;
  const isNew = !owned.entries.includes(file);
  draft.revise(file, (current) => {
    const edit: Edit = { ...edits[file] };
    const text = add(current, edit);
    // A clone's record knows the name of a local file, and nothing of what this machine had there.
    if (current !== null && (isNew || (isLocal && text !== current && !(file in edits)))) edit.existed = true;
    if (Object.keys(edit).length) edits[file] = edit;
    return text;
  });
  if (isNew) owned.entries.push(file);
}

/** Local settings that Comet began and the user has filled stay out of git, since they may hold secrets. */
export function releaseEntries(ledger: Ledger, files: string[]): void {
  const { draft, local } = ledger;
  const isIgnoreFile = (file: string): boolean => file.endsWith('.gitignore');
  const begun = PLATFORMS.flatMap(({ hookSettings }) => hookSettings)
    .filter((settings) => settings.local && files.includes(settings.path) && !local.edits[settings.path]?.existed)
    .map(({ path }) => path);
  for (const file of files.filter((each) => !isIgnoreFile(each))) releaseEntry(ledger, file);
  const staying = begun.filter((file) => draft.read(file)?.trim()).map(ignoreFileBeside);
  for (const file of files.filter(isIgnoreFile)) {
    if (staying.includes(file)) ledger.owned.edits[file] = { existed: true };
    releaseEntry(ledger, file);
  }
}

function releaseEntry({ draft, owned, local }: Ledger, file: string): void {
  const recorded = local.edits[file] ?? owned.edits[file] ?? {};
  const edit = { ...recorded, added: recorded.added?.filter((each) => ownAdditions().includes(each)) };
  draft.revise(file, (current) => {
    if (!current) return current;
    const isSettings = /^\ufeff?\s*(?:\{|\/[/*])/.test(current) && !/(?:\.md|ignore)$/.test(file);
    const text = isSettings
      ? unregisterHook(file, current, edit)
      : withoutLines(withoutMarkedBlock(current), edit.added ?? []);
    return text === '' && !edit.existed ? null : text;
  });
  draft.released.add(draft.nameOf(file));
  owned.entries = owned.entries.filter((each) => each !== file);
  delete owned.edits[file];
  delete local.edits[file];
}
