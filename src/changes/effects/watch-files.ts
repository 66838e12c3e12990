import path from 'node:path';
import { changedBetween, type Implementation } from '../../evidence/implementation.ts';
import { inMainCheckout } from '../../store/branch.ts';
import { exists, ifReadable, ifWritable, listFolder, readRuntime, signature, writeRuntime } from '../../store/files.ts';
import { FOLDERS_CHECKS_WRITE, lineageOf, RUNTIME } from '../../store/paths.ts';
import type { Work } from './work.ts';

const MOST_FOLDERS = 100;

/** A worktree lasts for one change, so it shares what it learns with the main checkout. */
function keepersOf(root: string): string[] {
  const main = inMainCheckout(root);
  return main && exists(main, RUNTIME) ? [root, main] : [root];
}

function knownFolders(root: string): string[] {
  const known = (keeper: string) => ifReadable(() => readRuntime<string[]>(keeper, FOLDERS_CHECKS_WRITE)) ?? [];
  return [...new Set(keepersOf(root).flatMap(known))];
}

/** A generator may also start a new folder, so those above count too. */
export function rememberWritten(root: string, files: string[]): void {
  if (!files.length) return;
  const folders = files.flatMap((file) => ['.', ...lineageOf(file).slice(0, -1)]);
  const known = [...new Set([...folders, ...knownFolders(root)])].slice(0, MOST_FOLDERS);
  for (const keeper of keepersOf(root)) ifWritable(() => writeRuntime(keeper, FOLDERS_CHECKS_WRITE, known));
}

/**
 * Watches the scope, and what lies directly in the folders where checks have written source before. The function
 * returned gives the paths that were touched meanwhile, and has them read again, so that no Verifier is wasted on old text.
 */
export function watchFiles({ context, facts }: Work, { scope }: Pick<Implementation, 'scope'>): () => string[] {
  const { root } = context.project;
  const folders = knownFolders(root);
  const signatures = (): Record<string, string | null> => {
    const signed = (file: string) => [file, ifReadable(() => signature(root, file))] as const;
    const entries = folders.flatMap((folder) =>
      (ifReadable(() => listFolder(root, folder)) ?? []).map((entry) => {
        const file = path.posix.join(folder, entry.name);
        return entry.isFile() ? signed(file) : ([file, 'there'] as const);
      }),
    );
    return Object.fromEntries([...entries, ...scope.map((change) => signed(change.path))]);
  };
  const before = signatures();
  return () => {
    const touched = changedBetween(before, signatures());
    if (touched.length) facts.reread(touched);
    return touched;
  };
}
