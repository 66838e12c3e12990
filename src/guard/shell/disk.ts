import fs from 'node:fs';
import path from 'node:path';
import { LIMITS } from './limits.ts';
import { once, type Text, UNKNOWN } from './text.ts';

export interface Touch {
  /** Absolute. */
  path: string;
  /** The directory entry itself is replaced or removed, so a final symlink is not followed. */
  entry?: boolean;
  /** A folder with all that is in it now. */
  tree?: boolean;
}

/** `text` is present on the files that the command itself writes. */
export type Entry =
  | { kind: 'file'; text?: Text; mode?: number; size?: number; modified?: number }
  | { kind: 'folder' }
  | { kind: 'link'; target: string };

const MAX_LINKS = 40;

/** A path that cannot be read is as good as missing: the command could not use it either. */
function readable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

// Every name of every path comes through these three, and Node's own functions read a whole path each time.
const isPosix = path.sep === '/';
const rootOf = (file: string): string => (isPosix && file.startsWith('/') ? '/' : path.parse(file).root);

const parentOf = (file: string): string =>
  isPosix && file.startsWith('/') ? file.slice(0, file.lastIndexOf('/') || 1) : path.dirname(file);

/** The path of a name in a resolved folder. */
function below(folder: string, name: string): string {
  if (!isPosix || !folder) return path.join(folder, name);
  if ('..'.startsWith(name)) return name === '..' ? parentOf(folder) : folder;
  return folder === '/' ? folder + name : `${folder}/${name}`;
}

/** The file system as the command would leave it so far. Nothing is written: changes are laid over the real files. */
export class Disk {
  readonly touches = new Map<string, Touch>();
  /** Something ran whose writes cannot be seen, so what is missing here may exist by now. */
  undecided = false;
  /** A file was made and removed again. That changes nothing, unless the command stops halfway. */
  transient = false;
  /** Above zero inside a branch that may not run. */
  doubt = 0;
  private readonly laid = new Map<string, Entry | undefined>();
  private readonly laidNames = new Map<string, Set<string>>();
  private readonly found = new Map<string, Entry | undefined>();
  private listed = 0;

  /** The path with its links and `..` resolved; the last name stays as it is unless `follow`. */
  real(file: string, follow = true): string {
    let current = rootOf(file);
    const names = (text: string): string[] => text.split(isPosix ? '/' : /[\\/]/).reverse();
    const pending = names(file.slice(current.length));
    for (let links = 0; pending.length; ) {
      const next = below(current, pending.pop() ?? '');
      const entry = (follow || pending.length) && links < MAX_LINKS ? this.at(next) : undefined;
      if (entry?.kind !== 'link') {
        current = next;
        continue;
      }
      links++;
      const root = rootOf(entry.target);
      pending.push(...names(entry.target.slice(root.length)));
      current = root || current;
    }
    return current;
  }

  /** What is at a resolved path. */
  at(file: string): Entry | undefined {
    return this.laid.has(file) || this.covered(file) ? this.laid.get(file) : this.original(file);
  }

  /** The names in a resolved folder. */
  list(folder: string): string[] {
    if (this.listed > LIMITS.entries) {
      this.undecided = true;
      return [];
    }
    const real = this.laid.has(folder) || this.covered(folder) ? [] : (readable(() => fs.readdirSync(folder)) ?? []);
    const names = [...new Set([...real, ...(this.laidNames.get(folder) ?? [])])];
    this.listed += names.length;
    return names.filter((name) => !this.laid.has(below(folder, name)) || this.at(below(folder, name))).sort();
  }

  /** Whether a walk goes into a folder of this name. These two are vast, and seldom hold source. */
  enters(name: string): boolean {
    if (name === 'node_modules') this.undecided = true;
    return name !== 'node_modules' && name !== '.git';
  }

  /** The files and links in a resolved folder, relative to it, nearest first. */
  filesIn(folder: string): string[] {
    const files: string[] = [];
    const folders = [''];
    for (const inner of folders) {
      for (const name of this.list(path.join(folder, inner))) {
        if (this.at(path.join(folder, inner, name))?.kind !== 'folder') files.push(inner + name);
        else if (this.enters(name)) folders.push(`${inner}${name}/`);
      }
    }
    return files;
  }

  /** What a resolved file holds at this point of the command. */
  text(file: string): Text {
    const entry = this.at(file);
    if (entry?.kind !== 'file') return () => UNKNOWN;
    // A pipe or a device has no size, so it is never opened.
    const { size = 0 } = entry;
    const read = (): string | undefined => (size ? readable(() => fs.readFileSync(file, 'utf8')) : '');
    return entry.text ?? once(() => (size > LIMITS.file ? undefined : read()) ?? UNKNOWN);
  }

  /** Puts an entry at a resolved path, with the folders that lead to it. */
  put(file: string, entry: Entry): void {
    const parent = parentOf(file);
    if (this.at(file)?.kind === 'folder' || parent === file) return;
    if (!this.at(parent)) this.put(parent, { kind: 'folder' });
    if (entry.kind !== 'folder')
      this.touches.set(file, { path: file, ...(this.original(file)?.kind === 'link' && { entry: true }) });
    // A folder that was removed whole keeps its touch, whatever takes its place.
    if (this.original(file)?.kind === 'folder') this.touches.set(file, { path: file, entry: true, tree: true });
    this.lay(file, entry);
  }

  /** Removes a resolved path, with all that is in it. */
  remove(file: string): void {
    const original = this.original(file);
    if (!this.at(file)) return;
    if (original)
      this.touches.set(file, { path: file, entry: true, ...(original.kind === 'folder' && { tree: true }) });
    if (!this.doubt) this.forget(file);
  }

  private forget(file: string): void {
    for (const name of this.laidNames.get(file) ?? []) this.forget(path.join(file, name));

    if (!this.original(file) && this.touches.delete(file)) this.transient = true;
    this.lay(file, undefined);
  }

  private lay(file: string, entry: Entry | undefined): void {
    const parent = parentOf(file);
    this.laid.set(file, entry);
    if (parent !== file)
      this.laidNames.set(parent, (this.laidNames.get(parent) ?? new Set<string>()).add(path.basename(file)));
  }

  /** Whether a folder above was made or removed by the command, which hides whatever is really there. */
  private covered(file: string): boolean {
    const parent = parentOf(file);
    return this.laid.size > 0 && parent !== file && (this.laid.has(parent) || this.covered(parent));
  }

  private original(file: string): Entry | undefined {
    if (!this.found.has(file))
      this.found.set(
        file,
        readable(() => entryAt(file)),
      );
    return this.found.get(file);
  }
}

function entryAt(file: string): Entry | undefined {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) return { kind: 'link', target: fs.readlinkSync(file) };
  return (
    stats &&
    (stats.isDirectory()
      ? { kind: 'folder' }
      : { kind: 'file', mode: stats.mode, size: stats.size, modified: stats.mtimeMs })
  );
}
