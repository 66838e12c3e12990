// Files of the user's that hold an entry of Comet's.
import { withoutLines } from './ignore-lines.ts';
import type { Edit, Ledger } from './owned.ts';
import type { EntryPart } from './parts.ts';
import { ownAdditions } from './recognise.ts';
import { unregisterHook } from './register-hook.ts';
import { withoutRuleBlock } from './rule-block.ts';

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

export function releaseEntry({ draft, owned, local }: Ledger, file: string): void {
  const recorded = local.edits[file] ?? owned.edits[file] ?? {};
  const edit = { ...recorded, added: recorded.added?.filter((each) => ownAdditions().includes(each)) };
  draft.revise(file, (current) => {
    if (!current) return current;
    const isSettings = /^\ufeff?\s*(?:\{|\/[/*])/.test(current) && !/(?:\.md|ignore)$/.test(file);
    const text = isSettings
      ? unregisterHook(file, current, edit)
      : withoutLines(withoutRuleBlock(current), edit.added ?? []);
    return text === '' && !edit.existed ? null : text;
  });
  owned.entries = owned.entries.filter((each) => each !== file);
  delete owned.edits[file];
  delete local.edits[file];
}
