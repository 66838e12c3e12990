import { isRefusal, type Refusal } from '../../engine/finding.ts';
import { NPM_FOLDER, NPM_MANIFEST } from '../archive/read-archive.ts';
import { packFiles, writeArchive } from '../archive/write-archive.ts';
import { outputFile } from '../build-bundle.ts';
import { jsonBytes, withIndex } from '../bundle.ts';
import type { Source } from '../source/read-source.ts';
import type { Target } from './target.ts';

/** A package with no scripts and no dependencies, as a file. Sending it to a registry is left to the user. */
export async function npmTarget(source: Source, out: string | undefined): Promise<Target | Refusal> {
  const file = outputFile(source, out, '.tgz');
  if (isRefusal(file)) return file;
  const { name, version, description, license, author } = source.index;
  const manifest = { name, version, description, license, author, keywords: ['agent-skills', 'comet-bundle'] };
  const archive = await packFiles(withIndex(source).set(NPM_MANIFEST, jsonBytes(manifest)), NPM_FOLDER);
  if (isRefusal(archive)) return archive;
  return {
    place: file,
    findings: [],
    deliver: async () => (await writeArchive(file, archive)) ?? { data: { tarball: file } },
  };
}
