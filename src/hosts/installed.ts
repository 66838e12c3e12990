import { CLASSIC_LAUNCHERS } from '../guard/launchers.ts';
import { readRuntime } from '../store/files.ts';
import { OWNED } from '../store/paths.ts';
import { arrange } from './arrange.ts';
import type { Platform } from './platform.ts';
import { ignoreFileBeside, platformsNamed } from './platforms.ts';
import { FLOW_FILES, launcherFile, SKILLS, skillFile } from './skills.ts';

/**
 * The platforms that a project's record of its installation names. Only their names are taken from it, and their files
 * from the table, so that no edit to the record can pass source off as Comet's.
 */
export function recordedPlatforms(record: unknown): Platform[] {
  const names = (record as { platforms?: unknown } | null)?.platforms;
  return arrange(platformsNamed(Array.isArray(names) ? names : []), 'project');
}

export const installedPlatforms = (root: string): Platform[] => recordedPlatforms(readRuntime(root, OWNED));

/** The files that make the guard and the Verifier work in these hosts. No change may touch them. */
export function installedFiles(platforms: readonly Platform[]): string[] {
  const inSkills = skillFolders(platforms).flatMap((folder) =>
    filesInSkills(folder, Object.keys(SKILLS), Object.keys(CLASSIC_LAUNCHERS), Object.values(FLOW_FILES)),
  );
  return [OWNED, ...inSkills, ...otherFiles(platforms)];
}

/** The same files as a few globs, for the hook, whose time grows with the pattern. */
export function installedGlobs(platforms: readonly Platform[]): string[] {
  const anyOf = (names: string[]): string[] => (names.length > 1 ? [`{${names.join(',')}}`] : names);
  const inSkills = anyOf(skillFolders(platforms)).flatMap((folders) =>
    filesInSkills(
      folders,
      anyOf(Object.keys(SKILLS)),
      anyOf(Object.keys(CLASSIC_LAUNCHERS)),
      anyOf(Object.values(FLOW_FILES)),
    ),
  );
  return [...inSkills, ...anyOf([OWNED, ...otherFiles(platforms)])];
}

const skillFolders = (platforms: readonly Platform[]): string[] => [...new Set(platforms.map(({ skills }) => skills))];

function filesInSkills(folder: string, skills: string[], launchers: string[], flowFiles: string[]): string[] {
  return [
    ...skills.map((name) => skillFile(folder, name)),
    ...launchers.map((name) => launcherFile(folder, name)),
    ...flowFiles.map((file) => `${folder}/${file}`),
  ];
}

function otherFiles(platforms: readonly Platform[]): string[] {
  const all = platforms.flatMap(({ rule, verifierAgent, hookSettings, files, ignores }) => [
    ...(rule && 'file' in rule ? [rule.file] : []),
    ...(verifierAgent ? [verifierAgent.path] : []),
    ...hookSettings.flatMap(({ path, local }) => (local ? [path, ignoreFileBeside(path)] : path)),
    ...Object.keys({ ...files, ...ignores }),
  ]);
  return [...new Set(all)];
}
