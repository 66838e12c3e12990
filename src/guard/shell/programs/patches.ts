import path from 'node:path';
import { filesInDiff, pathsInPatch } from '../../patch.ts';
import { parseOptions } from '../options.ts';
import type { Program, Shell } from '../shell.ts';
import { isKnown, UNKNOWN } from '../text.ts';

export const withoutFolders = (name: string, count: number): string => name.split(/\/+/).slice(count).join('/');

/** The text of a patch; an unknown one leaves the command undecided. */
export function patchText(word: string, shell: Shell): string {
  const text = shell.text(word)();
  if (!isKnown(text)) shell.undecided();
  return text;
}

const patch: Program = (args, outer) => {
  const options = parseOptions(args, '-p -i -d -o -r -z -B -D -F -V -Y --strip --input --directory --output --suffix');
  if (options.has('--dry-run -C --check')) return;
  const shell = outer.inFolder(options.value('-d --directory'));
  const [original, patchFile = options.value('-i --input') ?? '-'] = options.operands;
  const output = options.value('-o --output');
  const strip = options.value('-p --strip');
  const named = (): string[] =>
    filesInDiff(patchText(patchFile, shell)).flatMap(({ from, to }) => {
      const names = [from ?? [], to ?? []]
        .flat()
        .map((name) => (strip ? withoutFolders(name, Number(strip)) : path.basename(name)));
      return names.find((name) => shell.entry(name)) ?? names.slice(-1);
    });
  for (const file of output ? [output] : original ? [original] : named()) {
    if (file === '-') continue;
    if (options.has('-b --backup')) shell.write(file + (options.value('-z --suffix') ?? '.orig'));
    shell.write(file);
  }
};

const applyPatch: Program = ([argument], shell) => {
  const text = argument ?? shell.input();
  if (text.startsWith(UNKNOWN)) shell.undecided();
  for (const file of pathsInPatch(text)) shell.write(file);
};

export const PATCHERS: Record<string, Program> = { patch, apply_patch: applyPatch, applypatch: applyPatch };
