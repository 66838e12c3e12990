// Anyone can edit or merge the record, so its word alone never costs a file or a line.
import path from 'node:path';
import { arrange } from '../hosts/arrange.ts';
import { PLATFORMS } from '../hosts/platforms.ts';
import { FLOW_FILES, SKILLS, type Skill } from '../hosts/skills.ts';
import { confined, errorCode, ifReadable, realPath } from '../store/files.ts';
import { CONFIG } from '../store/paths.ts';
import type { Draft } from './draft.ts';
import { launcherFiles } from './launcher-files.ts';
import { CONFIG_SCHEMA, RUNTIME_LINES } from './parts.ts';
import { skillFiles } from './skill-files.ts';

/** A custom platform's files are known by their place, since the record may no longer name the platform. */
const CUSTOM_SKILLS = /^\.[a-z][a-z\d-]*\/skills(\/.+)$/;

export function isWithin({ root, isProject }: Draft, file: string): boolean {
  try {
    return !isProject || Boolean(confined(root, file));
  } catch (error) {
    if (errorCode(error) === 'EOUTSIDE') return false;
    throw error;
  }
}

/** Tells whether some platform and workflow would have Comet write a whole file there. */
export function ownPlaces(draft: Draft): (file: string) => boolean {
  const workflows = Object.values<Skill>(SKILLS).flatMap(({ workflow }) => workflow ?? []);
  const inSkills = [...skillFiles('', 'en', workflows), ...launcherFiles('', 'en', workflows)].map((file) => file.path);
  const tails = [...inSkills, `/${FLOW_FILES.stamp}`];
  const rows = PLATFORMS.flatMap((row) => arrange([row], draft.isProject ? 'project' : 'global'));
  const singles = rows.flatMap(({ rule, verifierAgent, files = {} }) => [
    ...(rule && 'file' in rule ? [rule.file] : []),
    ...(verifierAgent ? [verifierAgent.path] : []),
    ...Object.keys(files),
  ]);
  const places = [CONFIG_SCHEMA, ...singles, ...rows.flatMap(({ skills }) => tails.map((tail) => skills + tail))];
  const real = (file: string): string | null => ifReadable(() => realPath(path.resolve(draft.root, file)));
  // A host's user folder follows the environment, which may have been another at the installation.
  const names = singles.map((file) => `/${path.basename(file)}`).filter((name) => name.includes('comet'));
  const endings = draft.isProject ? [] : [...tails, ...names];
  return (file) =>
    places.includes(file) ||
    tails.includes(file.match(CUSTOM_SKILLS)?.[1] ?? '') ||
    endings.some((ending) => file.endsWith(ending)) ||
    places.some((place) => real(place) === path.resolve(draft.root, file));
}

export const isStarter = (draft: Draft, file: string): boolean =>
  isWithin(draft, file) && (file === draft.nameOf(CONFIG) || /(?:^|\/)openspec\/config\.yaml$/.test(file));

/** Every ignore line and settings key that Comet ever adds. */
export function ownAdditions(): string[] {
  const rows = [...PLATFORMS, ...PLATFORMS.map((row) => row.global())];
  return [
    ...RUNTIME_LINES,
    ...rows.flatMap(({ ignores = {} }) => Object.values(ignores).flat()),
    ...rows
      .flatMap(({ hookSettings }) => hookSettings)
      .flatMap(({ path: file, local, defaults = {}, nested }) => [
        ...(local ? [path.basename(file)] : []),
        ...Object.keys(defaults),
        ...Object.keys(nested?.defaults ?? {}).map((key) => `hooks/${key}`),
      ]),
  ];
}
