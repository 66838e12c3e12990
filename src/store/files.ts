import fs from 'node:fs';
import path from 'node:path';
import { RUNTIME } from './paths.ts';
import { rename } from './rename.ts';

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** The result of a file system call, or null when the path is not there. */
export function ifPresent<Result>(call: () => Result): Result | null {
  try {
    return call();
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return null;
    throw error;
  }
}

/** The same, and also null when this user may not touch the path. */
export function ifReadable<Result>(call: () => Result): Result | null {
  try {
    return ifPresent(call);
  } catch (error) {
    if (errorCode(error) === 'EACCES' || errorCode(error) === 'EPERM') return null;
    throw error;
  }
}

/** The result of a write, or null when this user or a sandbox does not allow it. */
export function ifWritable<Result>(call: () => Result): Result | null {
  try {
    return call();
  } catch (error) {
    if (['EACCES', 'EPERM', 'EROFS'].includes(errorCode(error) ?? '')) return null;
    throw error;
  }
}

export function readFile(root: string, file: string): string | null {
  return ifPresent(() => fs.readFileSync(path.resolve(root, file), 'utf8'));
}

export function exists(root: string, file: string): boolean {
  return fs.existsSync(path.resolve(root, file));
}

/** Changes whenever the file does, and costs no read. Empty for a file that is not there. */
export function signature(root: string, file: string): string {
  const stat = ifPresent(() => fs.statSync(`${root}/${file}`, { throwIfNoEntry: false }));
  return stat ? `${stat.ino}:${stat.size}:${stat.mtimeMs}:${stat.ctimeMs}` : '';
}

export function listFolder(root: string, folder: string): fs.Dirent[] {
  return ifPresent(() => fs.readdirSync(path.resolve(root, folder), { withFileTypes: true })) ?? [];
}

/** A path with its links resolved, as far as it exists. A dangling link leads to where a write would land. */
export function realPath(absolute: string, hops = 0): string {
  const real = ifPresent(() => fs.realpathSync.native(absolute));
  if (real) return real;
  const parent = path.dirname(absolute);
  if (parent === absolute) return absolute;
  const folder = realPath(parent, hops);
  const file = path.join(folder, path.basename(absolute));
  const dangling = hops < 40 && ifPresent(() => fs.lstatSync(file))?.isSymbolicLink();
  return dangling ? realPath(path.resolve(folder, fs.readlinkSync(file)), hops + 1) : file;
}

/** The path relative to the root with forward slashes, or null when it lies outside. */
export function relativeTo(root: string, absolute: string): string | null {
  // The usual case, which spares the hook compiling path.relative.
  const names =
    root && absolute.startsWith(root + path.sep) && absolute.slice(root.length + 1).replaceAll(path.sep, '/');
  if (names && !names.split('/').some((name) => '..'.startsWith(name))) return names;
  const relative = path.relative(root, absolute).replaceAll(path.sep, '/');
  return relative === '..' || relative.startsWith('../') || path.isAbsolute(relative) ? null : relative;
}

/** Whether a path from the root is among the project's own files: not the root, not outside it, and not in `.git`. */
export const isProjectFile = (inside: string | null): boolean =>
  Boolean(inside && !inside.toLowerCase().split('/').includes('.git'));

/** Where a write to the path would land. A cloned repository can ship links: none may lead out of it or into .git. */
export function confined(root: string, file: string): string {
  const real = realPath(path.resolve(root, file));
  if (isProjectFile(relativeTo(realPath(root), real))) return real;
  throw Object.assign(new Error(`${file} leads outside the project's own files`), { code: 'EOUTSIDE', path: file });
}

/** Makes a folder under the runtime folder, which ignores itself whatever the project's ignore rules say. */
export function runtimeFolder(root: string, folder: string): string {
  const absolute = confined(root, folder);
  fs.mkdirSync(absolute, { recursive: true });
  const ignore = `${RUNTIME}/.gitignore`;
  if (!readFile(root, ignore)) fs.writeFileSync(confined(root, ignore), '*\n');
  return absolute;
}

/** Reads runtime data. All of it can be rebuilt, so a damaged file is a missing one. */
export function readRuntime<Data>(root: string, file: string): Data | null {
  return parseRuntime(readFile(root, file) ?? 'null');
}

export function parseRuntime<Data>(text: string): Data | null {
  try {
    return JSON.parse(text) as Data | null;
  } catch (error) {
    if (error instanceof SyntaxError) return null;
    throw error;
  }
}

/** Replaces runtime data whole, without the lock or a flush to disk. */
export function writeRuntime(root: string, file: string, data: unknown): void {
  // Not the process id: commands in separate sandboxes can have the same one.
  const unique = Math.random().toString(36).slice(2);
  const staged = path.join(runtimeFolder(root, path.dirname(file)), `${path.basename(file)}.${unique}`);
  fs.writeFileSync(staged, JSON.stringify(data), { flag: 'wx' });
  rename(staged, path.join(root, file));
}

export function appendRuntime(root: string, file: string, record: unknown): void {
  if (!exists(root, file)) runtimeFolder(root, path.dirname(file));
  const line = Buffer.from(`${JSON.stringify(record)}\n`);
  // The hook has compiled these three already, which it has not `appendFileSync`.
  const descriptor = fs.openSync(confined(root, file), 'a');
  try {
    for (let done = 0; done < line.length; ) done += fs.writevSync(descriptor, [done ? line.subarray(done) : line]);
  } finally {
    fs.closeSync(descriptor);
  }
}
