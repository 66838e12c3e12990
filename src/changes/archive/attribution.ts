import type { Versions } from '../../engine/state.ts';
import { readRuntime } from '../../store/files.ts';
import { RUNTIME } from '../../store/paths.ts';
import type { Write } from '../../store/transaction.ts';

/** What changes archived in this worktree wrote, for as long as others that were active then still are. */
export const ATTRIBUTED = `${RUNTIME}/attributed.json`;

export function readAttributed(root: string): Versions {
  return readRuntime<Versions>(root, ATTRIBUTED) ?? {};
}

export function attributionWrite(
  root: string,
  scope: Versions,
  written: readonly { path: string; after: string | null }[],
): Write {
  const versions = written.map(({ path, after }) => [path, after === null ? null : versionOf(after)]);
  return {
    path: ATTRIBUTED,
    text: JSON.stringify({ ...readAttributed(root), ...scope, ...Object.fromEntries(versions) }),
  };
}

/** The version that a snapshot will give a text file. */
export function versionOf(text: string): string {
  const bytes = Buffer.from(text.replaceAll('\r\n', '\n'));
  const hash = process.getBuiltinModule('node:crypto').createHash('sha1');
  return `100644 ${hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex')}`;
}
