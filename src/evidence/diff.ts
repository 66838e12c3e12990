import { idOf, isSubmodule } from '../store/file-version.ts';
import { type FileChange, git, tryGit } from '../store/git.ts';
import { type Repository, writeTree } from './repository.ts';

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

/** A unified diff of each file, by path. Two trees of only these files make its cost independent of the project's size. */
export async function diffFiles(repository: Repository, changes: readonly FileChange[]): Promise<Map<string, string>> {
  if (!changes.length) return new Map();
  // One tree holds both sides. The file that they share keeps an empty side from vanishing.
  const anchor = ['.comet/same', `100644 ${idOf(changes[0]?.from ?? changes[0]?.to ?? '')}`] as const;
  const side = (name: 'from' | 'to') =>
    [anchor, ...changes.map((change) => [change.path, change[name]] as const)].map(
      ([file, version]) => [`${name}/${file}`, version] as const,
    );
  const both = await writeTree(repository, null, [...side('from'), ...side('to')]);
  const patch = await git(repository, [
    'diff-tree',
    '-r',
    '-p',
    '--no-renames',
    '--no-ext-diff',
    '--ignore-cr-at-eol',
    `${both}:from`,
    `${both}:to`,
  ]);
  const files = new Map<string, string>();
  for (const text of patch.split(/(?<=\n)(?=diff --git )/).filter(Boolean)) {
    // Without renames the header is "a/<path> b/<path>", so the path is half of it whatever it contains.
    const header = text.slice('diff --git '.length, text.indexOf('\n'));
    const file = header
      .slice(0, header.length >> 1)
      .replace(/^"?a\/|"$/g, '')
      .replace(/\\(?:(\d{3})|(.))/g, (_, octal, sign) =>
        octal ? String.fromCharCode(Number.parseInt(octal, 8)) : (ESCAPES[sign] ?? sign),
      );
    files.set(file, (files.get(file) ?? '') + text);
  }
  return files;
}

export async function readVersion(repository: Repository, version: string | null): Promise<string> {
  return version ? (await tryGit(repository, ['cat-file', 'blob', idOf(version)])).stdout : '';
}

/** A version that was never committed is known only to the machine that saw it, and not for ever. */
export async function lostVersions(repository: Repository, versions: (string | null)[]): Promise<Set<string>> {
  const blobs = versions.flatMap((version) => (version && !isSubmodule(version) ? version : []));
  if (!blobs.length) return new Set();
  const ids = blobs.map((version) => `${idOf(version)}\n`).join('');
  const answers = (await git(repository, ['cat-file', '--batch-check'], ids)).split('\n');
  return new Set(blobs.filter((_, index) => answers[index]?.endsWith('missing')));
}

export async function canRead(repository: Repository, changes: readonly FileChange[]): Promise<boolean> {
  return !(
    await lostVersions(
      repository,
      changes.flatMap(({ from, to }) => [from, to]),
    )
  ).size;
}
