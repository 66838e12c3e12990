import fs from 'node:fs';
import path from 'node:path';
import { digest, sha256 } from '../engine/digest.ts';
import { listFolder } from '../store/files.ts';

export const NOT_CONTENT = new Set(['.git', '.comet', '.DS_Store', 'node_modules']);

/** The files and links that make up a skill, sorted, with forward slashes. */
function contentFiles(folder: string, within = ''): string[] {
  return listFolder(folder, within)
    .filter(({ name }) => !NOT_CONTENT.has(name))
    .flatMap((entry) => (entry.isDirectory() ? contentFiles(folder, `${within}${entry.name}/`) : within + entry.name))
    .sort();
}

/** Changes with any name or byte in the folder, its manifest and tests included, and with nothing else. */
export function contentHash(folder: string): string {
  return digest(
    contentFiles(folder).map((name) => {
      const file = path.join(folder, name);
      return fs.lstatSync(file).isSymbolicLink()
        ? [name, 'link', fs.readlinkSync(file)]
        : [name, sha256(fs.readFileSync(file))];
    }),
  );
}
