import { withMarkedBlock, withoutMarkedBlock } from '../../documents/marked-block.ts';
import type { Refusal } from '../../engine/finding.ts';
import type { Draft } from '../../install/draft.ts';
import type { Edit } from '../../install/owned.ts';
import { registerHook, unregisterHook } from '../../install/register-hook.ts';
import { type Compiled, scriptsFolder } from '../compile.ts';
import type { Installed } from './record.ts';

/** Makes the user's rule files and settings hold the compiled entries, and no other of this bundle's. */
export function planEntries(draft: Draft, name: string, installed: Installed, compiled: Compiled[]): void {
  const marks = [`<!-- bundle:${name}:start -->`, `<!-- bundle:${name}:end -->`] as const;
  const blocks = new Map(compiled.flatMap(({ block }) => (block ? [[draft.nameOf(block.path), block.text]] : [])));

  const add = (
    edits: Record<string, Edit>,
    file: string,
    next: (text: string | null, edit: Edit) => string | Refusal,
  ) =>
    draft.revise(file, (current) => {
      const edit = edits[file] ?? (current === null ? {} : { existed: true });
      edits[file] = edit;
      return next(current, edit);
    });
  const release = (edits: Record<string, Edit>, file: string, next: (text: string, edit: Edit) => string | Refusal) => {
    const edit = edits[file] ?? {};
    draft.revise(file, (current) => {
      const text = current && next(current, edit);
      return text === '' && !edit.existed ? null : text;
    });
    draft.released.add(draft.nameOf(file));
    delete edits[file];
  };

  for (const file of Object.keys(installed.blocks))
    if (!blocks.has(file)) release(installed.blocks, file, (text) => withoutMarkedBlock(text, marks));
  for (const [file, text] of blocks) add(installed.blocks, file, (current) => withMarkedBlock(current, text, marks));

  const naming = (place: string) => (text: string) => text.includes(place);
  for (const file of Object.keys(installed.settings))
    release(installed.settings, file, (text, edit) => unregisterHook(file, text, edit, naming(scriptsFolder(name))));
  for (const { script, command, settings } of compiled.flatMap(({ hooks }) => hooks))
    add(installed.settings, draft.nameOf(settings.path), (current, edit) =>
      registerHook(settings, current, command, edit, naming(script)),
    );
}
