import path from 'node:path';
import { isRefusal, type Refusal } from '../../engine/finding.ts';
import { NOT_CONTENT } from '../../eval/content-hash.ts';
import { MANIFEST, type Manifest, readManifest } from '../../eval/manifest.ts';
import { exists, realPath, relativeTo } from '../../store/files.ts';

/** What one checkout has and another has not. */
const LITTER = new Set([...NOT_CONTENT, '__pycache__', 'Thumbs.db']);

/** A skill's evaluation manifest, or null if it has none. */
export function testsOf(skill: string): Manifest | Refusal | null {
  return exists(skill, MANIFEST) ? readManifest('', path.join(skill, MANIFEST)) : null;
}

/** Which files stay out of a bundle. A manifest that cannot be read is a refusal, since it alone says where the tests are. */
export function leftOutOf(skills: string[]): ((file: string) => boolean) | Refusal {
  const hidden: string[] = [];
  for (const skill of skills) {
    const tests = testsOf(skill);
    if (isRefusal(tests)) return tests;
    const named = [path.join(skill, MANIFEST.replace('.yaml', '')), ...(tests?.hidden ?? [])];
    const places = named.flatMap((place) => [place, realPath(place)]);
    // A task's workspace may be the project that the skill lies in.
    hidden.push(...places.filter((place) => relativeTo(place, skill) === null));
  }
  return (file) => LITTER.has(path.basename(file)) || hidden.some((place) => relativeTo(place, file) !== null);
}
