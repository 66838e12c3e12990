import { textHash } from '../../engine/digest.ts';
import { isNeutralDocument } from '../../guard/neutral.ts';
import { readFile, readRuntime, writeRuntime } from '../../store/files.ts';
import { RUNTIME } from '../../store/paths.ts';
import type { Context } from '../context.ts';
import { uncommittedPaths } from '../gather.ts';

const usersDocumentsFile = (name: string): string => `${RUNTIME}/isolating/${name}.documents.json`;
const contentOf = (root: string, file: string): string => textHash(readFile(root, file) ?? '');

/** A new branch takes uncommitted documents along. They stay the user's for as long as the change leaves them alone. */
export async function noteUsersDocuments(context: Context, name: string): Promise<void> {
  const { root } = context.project;
  const documents = (await uncommittedPaths(context)).filter(isNeutralDocument);
  writeRuntime(
    root,
    usersDocumentsFile(name),
    Object.fromEntries(documents.map((file) => [file, contentOf(root, file)])),
  );
}

/** Tells whether a file is still as the user had it when the change got its branch. */
export function usersDocuments(root: string, name: string): (file: string) => boolean {
  const noted = readRuntime<Record<string, string>>(root, usersDocumentsFile(name)) ?? {};
  return (file) => noted[file] === contentOf(root, file);
}
