import path from 'node:path';
import { exists, readFile } from '../store/files.ts';
import { namedHome } from '../store/find-root.ts';
import { PLATFORMS } from './platforms.ts';

/** Whether the Superpowers skills are installed, in the project or for the user, as skills or as a plugin. */
export function hasSuperpowers(root: string): boolean {
  const home = namedHome() ?? root;
  const folders = [...new Set(PLATFORMS.map(({ skills }) => skills))].flatMap((skills) => [
    path.join(root, skills),
    path.join(home, skills),
  ]);
  return (
    folders.some(
      (folder) => exists(folder, 'writing-plans/SKILL.md') || exists(folder, 'superpowers/writing-plans/SKILL.md'),
    ) || /"superpowers@/.test(readFile(home, '.claude/plugins/installed_plugins.json') ?? '')
  );
}
