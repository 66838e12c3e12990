import { isRefusal, message, type Refusal, refuse } from '../../engine/finding.ts';
import { confined, exists } from '../../store/files.ts';
import { replaceFile } from '../../store/replace-file.ts';
import { packFiles } from '../archive/write-archive.ts';
import { type Bundle, contentOf, type Index, jsonBytes, labelOf, withIndex } from '../bundle.ts';
import { archiveFile, type Publication, publicationFile, publishedContent } from '../store.ts';

export const versionTaken = (index: Index, path: string): Refusal =>
  refuse('conflict', { ...message('publish-version-taken', { bundle: labelOf(index) }), path });

/** Every publication is kept in the store, whatever its target. Gives the function that keeps this one. */
export async function planStore(
  root: string,
  bundle: Bundle,
): Promise<((grounds: Pick<Publication, 'evaluations' | 'approval'>) => void) | Refusal> {
  const { index } = bundle;
  const [content, record] = [contentOf(index), publicationFile(index)];
  const isPublished = exists(root, record);
  if (isPublished && publishedContent(root, index) !== content) return versionTaken(index, record);
  const archive = await packFiles(withIndex(bundle));
  if (isRefusal(archive)) return archive;
  const [archivePath, recordPath] = [confined(root, archiveFile(index)), confined(root, record)];
  return (grounds) => {
    const { name, version } = index;
    const publication: Publication = { schema: 'comet-harness.publication.v1', name, version, content, ...grounds };
    // The record comes last, since an archive without one is not in the store.
    replaceFile(archivePath, archive, { isAlone: true });
    if (!isPublished) replaceFile(recordPath, jsonBytes(publication), { isAlone: true });
  };
}
