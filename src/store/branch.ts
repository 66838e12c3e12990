import fs from 'node:fs';
import path from 'node:path';
import { exists, readFile } from './files.ts';

/** The top of the checkout that a folder is in. */
export function checkoutOf(folder: string): string | null {
  if (exists(folder, '.git')) return folder;
  return path.dirname(folder) === folder ? null : checkoutOf(path.dirname(folder));
}

/** The folder that holds a checkout's HEAD. In a linked worktree `.git` is a file that names it. */
function gitFolder(top: string): string {
  const entry = path.join(top, '.git');
  if (fs.statSync(entry).isDirectory()) return entry;
  return path.resolve(
    top,
    fs
      .readFileSync(entry, 'utf8')
      .replace(/^gitdir: /, '')
      .trim(),
  );
}

/** The same folder in the main checkout, when this one is in a linked worktree. */
export function inMainCheckout(folder: string): string | null {
  const top = checkoutOf(folder);
  const common = top && readFile(gitFolder(top), 'commondir');
  return common ? path.resolve(gitFolder(top), common.trim(), '..', path.relative(top, folder)) : null;
}

/** The branch that is checked out, or null for none. It is asked at every step, so it starts no process. */
export async function currentBranch(root: string): Promise<string | null> {
  const top = checkoutOf(root);
  const branch = (top && readFile(gitFolder(top), 'HEAD')?.match(/^ref: refs\/heads\/(.+)/)?.[1]) ?? null;
  if (branch !== '.invalid') return branch;
  // A repository that keeps its refs in a reftable has only this stand-in in the file.
  const { git } = await import('./git.ts');
  return (await git({ cwd: root }, ['branch', '--show-current'])).trim() || null;
}
