import path from 'node:path';
import type { Entry } from '../disk.ts';
import { type Options, parseOptions } from '../options.ts';
import type { Program, Shell } from '../shell.ts';
import { isKnown, unknownText } from '../text.ts';

const PLACING = '-t --target-directory -S --suffix';

interface Manner {
  /** Whether a file stays behind, by its path below the source. */
  skips?(name: string, destination: string): boolean;
  /** A link is copied as a link, and whatever is at the destination is replaced rather than written through. */
  entries?: boolean;
}

/** Copies a file, or a folder with all that is in it, to exactly the given place. */
export function copy(source: string, destination: string, shell: Shell, { skips, entries }: Manner = {}): void {
  const isFolder = shell.entry(source, !entries)?.kind === 'folder';
  if (isFolder) shell.makeFolder(destination);
  // A pattern that matched nothing.
  else if (source.includes('*') && !shell.entry(source) && !shell.disk.undecided) return;
  for (const file of isFolder ? shell.files(source) : [source]) {
    const below = file.slice(source.length);
    const to = shell.target(destination + below, !entries);
    if (!to || to === shell.resolve(file, !entries) || skips?.(below.slice(1) || path.basename(source), to)) continue;
    const entry = shell.entry(file, !entries && !isFolder);
    shell.disk.put(to, entry?.kind === 'link' ? entry : { kind: 'file', text: shell.text(file) });
  }
}

export function move(source: string, destination: string, shell: Shell): void {
  if (shell.resolve(source, false) === shell.target(destination, false) && isKnown(source)) return;
  copy(source, destination, shell, { entries: true });
  shell.remove(source);
}

/** Each source with the path that it gets, by the rules that cp, mv, ln and install share. */
function placements(options: Options, shell: Shell): [source: string, destination: string][] {
  const folder = options.value('-t --target-directory');
  const sources = folder ? options.operands : options.operands.slice(0, -1);
  const last = folder ?? options.operands.at(-1) ?? '';
  const named = last.endsWith('/') && (shell.isFolder(last) || !sources.some((source) => shell.isFolder(source)));
  const into =
    !options.has('-T --no-target-directory') && (folder || sources.length > 1 || named || shell.isFolder(last));
  return sources.map((source) => [
    source,
    into ? `${last}/${options.has('--parents') ? source : path.basename(source)}` : last,
  ]);
}

/** The same without the sources that are not there. A sandbox may show the agent other files at an absolute path. */
function transfers(options: Options, shell: Shell): [source: string, destination: string][] {
  const all = placements(options, shell);
  if (shell.disk.undecided) return all;
  const possible = all.filter(
    ([source]) => path.isAbsolute(source) || !shell.resolve(source, false) || shell.entry(source, false),
  );
  if (possible.length < all.length) shell.undecided();
  return possible;
}

function keepsExisting(options: Options): boolean {
  return options.has('-n --no-clobber') || options.value('--update') === 'none';
}

function backUp(options: Options, destination: string, shell: Shell): void {
  if (options.has('-b --backup -S --suffix') && shell.entry(destination))
    shell.write(destination + (options.value('-S --suffix') ?? '~'));
}

const cp: Program = (args, shell) => {
  const options = parseOptions(args, PLACING);
  for (const [source, destination] of transfers(options, shell)) {
    if (shell.isFolder(source) && !options.has('-r -R -a --recursive --archive')) continue;
    backUp(options, destination, shell);
    copy(source, destination, shell, { skips: (_, to) => keepsExisting(options) && Boolean(shell.disk.at(to)) });
  }
};

export const mv: Program = (args, shell) => {
  const options = parseOptions(args, PLACING);
  for (const [source, destination] of transfers(options, shell)) {
    if (keepsExisting(options) && shell.entry(destination)) continue;
    backUp(options, destination, shell);
    move(source, destination, shell);
  }
};

const ln: Program = (args, shell) => {
  const options = parseOptions(args, PLACING);
  if (options.operands.length === 1 && !options.has('-t --target-directory')) options.operands.push('.');
  const [first = '', last = ''] = options.operands;
  const replacesLink = options.has('-n -h --no-dereference') && shell.entry(last, false)?.kind === 'link';
  for (const [source, destination] of replacesLink ? [[first, last] as const] : placements(options, shell)) {
    const file = shell.target(destination, false);
    if (!file || (shell.disk.at(file) && !options.has('-f --force -b --backup'))) continue;
    // Writing to a hard link changes the original too, as it does through a symbolic one.
    const target = options.has('-s --symbolic') && !options.has('-r --relative') ? source : shell.resolve(source);
    const entry: Entry = target && isKnown(target) ? { kind: 'link', target } : { kind: 'file', text: unknownText };
    shell.disk.put(file, entry);
  }
};

const install: Program = (args, shell) => {
  const options = parseOptions(args, `${PLACING} -m --mode -o --owner -g --group`);
  if (options.has('-d --directory')) for (const folder of options.operands) shell.makeFolder(folder);
  else
    for (const [source, destination] of transfers(options, shell)) shell.write(destination, shell.text(source), false);
};

export const COPIERS: Record<string, Program> = { cp, mv, ln, link: ln, install };
