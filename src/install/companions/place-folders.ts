import fs from 'node:fs';
import path from 'node:path';
import { confined, exists, listFolder } from '../../store/files.ts';
import { rename } from '../../store/rename.ts';
import { type Destination, failure } from './companion.ts';

const WHOLE = { recursive: true, force: true, maxRetries: 3 };

/** Copies all of the folders into the project, or none. A download's links are left out, since they can lead anywhere. */
export function placeFolders(root: string, copies: { from: string; to: string }[]): void {
  const made: string[] = [];
  try {
    for (const { from, to } of copies) {
      const target = confined(root, to);
      // Two folders of skills can be links to one.
      if (fs.existsSync(target)) continue;
      const staged = `${target}.comet-staged`;
      made.push(staged);
      fs.rmSync(staged, WHOLE);
      fs.cpSync(from, staged, { recursive: true, filter: (file) => !fs.lstatSync(file).isSymbolicLink() });
      rename(staged, target);
      made.push(target);
    }
  } catch (error) {
    for (const folder of made.filter(fs.existsSync)) fs.rmSync(folder, WHOLE);
    throw error;
  }
}

/** Gives each folder of skills those that it lacks, and says how many there are. One that is there stays as it is. */
export function placeSkills(source: string, { root, skills }: Destination): number {
  const names = listFolder(source, '.')
    .filter((entry) => entry.isDirectory() && exists(source, `${entry.name}/SKILL.md`))
    .map(({ name }) => name);
  if (!names.length) throw failure(`ENOENT: ${path.basename(source)}/*/SKILL.md`);
  placeFolders(
    root,
    skills.flatMap((folder) => names.map((name) => ({ from: path.join(source, name), to: `${folder}/${name}` }))),
  );
  return names.length;
}

export function hasSkill({ root, skills }: Destination, name: string): boolean {
  return skills.every((folder) => exists(root, `${folder}/${name}/SKILL.md`));
}
