import fs from 'node:fs';
import { isRefusal, type Refusal, refuse } from '../../engine/finding.ts';
import { ifPresent } from '../../store/files.ts';
import { replaceFile } from '../../store/replace-file.ts';
import { byPath, type Files, LIMITS, MB } from '../bundle.ts';
import { modeOf } from '../file-kinds.ts';
import { readArchive } from './read-archive.ts';
import { tarball } from './tarball.ts';

/** The bytes depend on the files' paths and contents, and on nothing else. */
export async function packFiles(files: Files, folder = ''): Promise<Buffer | Refusal> {
  const members = [...files].sort(byPath).map(([file, bytes]) => ({ name: folder + file, mode: modeOf(bytes), bytes }));
  const archive = Buffer.from(await tarball().pack(members));
  return archive.length > LIMITS.packedMb * MB ? refuse('gate', { id: 'bundle-too-large', params: LIMITS }) : archive;
}

/** Writes over nothing but the same bytes, or an archive of the bundle whose name is given as `replaces`. */
export async function writeArchive(file: string, archive: Buffer, replaces?: string): Promise<Refusal | null> {
  const stat = ifPresent(() => fs.lstatSync(file));
  if (stat?.isFile() && stat.size === archive.length && fs.readFileSync(file).equals(archive)) return null;
  if (stat) {
    const earlier = replaces && stat.isFile() ? await readArchive(file) : null;
    if (!earlier || isRefusal(earlier) || earlier.index.name !== replaces)
      return refuse('conflict', { id: 'bundle-out-taken', path: file });
  }
  replaceFile(file, archive, { isAlone: true });
  return null;
}
