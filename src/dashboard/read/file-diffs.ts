import { diffFiles } from '../../evidence/diff.ts';
import { isSecretFile } from '../../evidence/redact.ts';
import type { Repository } from '../../evidence/repository.ts';
import { writeBlobs } from '../../store/blobs.ts';
import { idOf } from '../../store/file-version.ts';
import { type FileChange, git } from '../../store/git.ts';
import type { Revision } from '../../workflows/facts.ts';
import type { FileDiff } from '../views.ts';
import type { Redact } from './redact-view.ts';

const FILE_BYTES = 1024 * 1024;
const READ_BYTES = 16 * 1024 * 1024;
const PATCH_CHARACTERS = 60_000;
const TOTAL_CHARACTERS = 1_500_000;

export const withoutPatch = ({ path, from, to }: FileChange, cut: FileDiff['cut']): FileDiff => ({
  path,
  status: from === null ? 'added' : to === null ? 'deleted' : 'modified',
  added: 0,
  removed: 0,
  patch: '',
  cut,
});

/** The size of each version, or NaN for one that git does not have. */
async function sizesOf(repository: Repository, changes: readonly FileChange[]): Promise<Map<string, number>> {
  const versions = changes.flatMap(({ from, to }) => [from ?? [], to ?? []].flat());
  const ids = versions.map((version) => `${idOf(version)}\n`).join('');
  const answers = (await git(repository, ['cat-file', '--batch-check=%(objectsize)'], ids)).split('\n');
  return new Map(versions.map((version, index) => [version, Number(answers[index])]));
}

/** The patches are redacted before they are cut, since half a credential matches no pattern. */
export async function fileDiffs(
  repository: Repository,
  changes: readonly FileChange[],
  redact: Redact,
): Promise<FileDiff[]> {
  if (!changes.length) return [];
  const sizes = await sizesOf(repository, changes);
  let unread = READ_BYTES;
  const skipped = new Map<FileChange, FileDiff['cut']>();
  for (const change of changes) {
    const size = Math.max(...[change.from, change.to].map((version) => sizes.get(version ?? '') ?? 0));
    if (Number.isNaN(size)) skipped.set(change, 'lost');
    else if (size > Math.min(FILE_BYTES, unread)) skipped.set(change, 'large');
    else unread -= size;
  }
  const patches = await diffFiles(
    repository,
    changes.filter((change) => !skipped.has(change)),
  );
  let room = TOTAL_CHARACTERS;
  return changes.map((change) => {
    const text = patches.get(change.path) ?? '';
    const start = text.search(/^@@ /m);
    if (start < 0) return withoutPatch(change, skipped.get(change) ?? (/^Binary files /m.test(text) ? 'binary' : null));
    const hunks = text.slice(start);
    const whole = isSecretFile(change.path) ? '@@ [redacted] @@\n' : redact(hunks);
    const most = Math.min(PATCH_CHARACTERS, room);
    const patch = whole.length > most ? whole.slice(0, whole.lastIndexOf('\n', most - 1) + 1) : whole;
    room -= patch.length;
    const [added = 0, removed = 0] = [/\n\+/g, /\n-/g].map((sign) => hunks.match(sign)?.length);
    return { ...withoutPatch(change, patch === whole ? null : 'large'), added, removed, patch };
  });
}

/** The same for texts that git does not have. `repository` must be one that writes to a scratch folder. */
export async function textDiffs(repository: Repository, revisions: Revision[], redact: Redact): Promise<FileDiff[]> {
  const differing = revisions.filter(({ before, after }) => before !== after);
  const texts = differing.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const ids = await writeBlobs(repository, texts);
  const stored = (text: string | null): string | null => (text === null ? null : `100644 ${ids.get(text)}`);
  const changes = differing.map(({ path, before, after }) => ({ path, from: stored(before), to: stored(after) }));
  return fileDiffs(repository, changes, redact);
}
