import fs from 'node:fs';
import { conformJson } from '../../documents/conform.ts';
import { type Finding, isRefusal, type Refusal, refuse } from '../../engine/finding.ts';
import { errorCode } from '../../store/files.ts';
import { type Bundle, type Files, hashesOf, INDEX, type Index, indexSchema, LIMITS, MB } from '../bundle.ts';
import { checkBundle } from '../check-bundle.ts';
import { checkPaths } from '../check-paths.ts';
import { tarball } from './tarball.ts';

export const NPM_FOLDER = 'package/';
export const NPM_MANIFEST = 'package.json';
const MOST_FINDINGS = 20;
/** Room for each file's headers and padding, so that whatever could be built can be read. */
const OVERHEAD = LIMITS.files * 4096;

/** A bundle whose every file is as its manifest says. It is read in memory: nothing is ever extracted. */
export async function readArchive(file: string): Promise<Bundle | Refusal> {
  const files = await unpackFiles(file);
  if (isRefusal(files)) return files;
  const listed = files.get(INDEX);
  if (!listed) return refuse('gate', { id: 'bundle-file-missing', path: INDEX });
  const index = parseIndex(String(listed), INDEX);
  if (isRefusal(index)) return index;
  files.delete(INDEX);
  const found = hashesOf(files);
  const altered = Object.keys({ ...index.files, ...found })
    .filter((path) => index.files[path] !== found[path])
    .map((path): Finding => ({ id: files.has(path) ? 'bundle-hash-differs' : 'bundle-file-missing', path }));
  const faults = altered.length ? altered : checkBundle({ index, files });
  return faults.length ? refuse('gate', ...faults.slice(0, MOST_FINDINGS)) : { index, files };
}

export function parseIndex(text: string, path: string): Index | Refusal {
  const index = conformJson(indexSchema, text, path);
  return isRefusal(index) ? index : index.value;
}

async function unpackFiles(path: string): Promise<Files | Refusal> {
  const tooLarge = refuse('gate', { id: 'bundle-too-large', params: LIMITS, path });
  const stat = fs.statSync(path);
  if (!stat.isFile()) return refuse('usage', { id: 'not-a-file', path });
  if (stat.size > LIMITS.packedMb * MB) return tooLarge;
  const packed = fs.readFileSync(path);
  const { gunzipSync } = process.getBuiltinModule('node:zlib');
  let entries: Awaited<ReturnType<ReturnType<typeof tarball>['unpack']>>;
  try {
    const tar = gunzipSync(packed, { maxOutputLength: LIMITS.unpackedMb * MB + OVERHEAD });
    entries = await tarball().unpack(tar, LIMITS.files + [INDEX, NPM_MANIFEST].length);
  } catch (error) {
    if (errorCode(error) === 'ERR_BUFFER_TOO_LARGE') return tooLarge;
    return refuse('gate', { id: 'bundle-unreadable', params: { reason: (error as Error).message }, path });
  }
  if (!entries) return tooLarge;
  const members = entries.filter(({ type }) => type !== 'directory');
  const faults = [
    ...members.flatMap(({ name, type }): Finding[] => (type === 'file' ? [] : [{ id: 'bundle-link', path: name }])),
    ...checkPaths(members.map(({ name }) => name)),
  ];
  if (faults.length) return refuse('gate', ...faults.slice(0, MOST_FINDINGS));
  const folder = members.every(({ name }) => name.startsWith(NPM_FOLDER)) ? NPM_FOLDER : '';
  const files: Files = new Map(members.map(({ name, bytes }) => [name.slice(folder.length), Buffer.from(bytes)]));
  if (folder) files.delete(NPM_MANIFEST);
  return files;
}
