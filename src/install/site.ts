import fs from 'node:fs';
import { message, type Refusal, refuse } from '../engine/finding.ts';
import { CUSTOM } from '../hosts/custom.ts';
import { homeFolder } from '../hosts/home.ts';
import type { Platform, Scope } from '../hosts/platform.ts';
import { findPlatform, PLATFORMS, platformsNamed } from '../hosts/platforms.ts';
import { exists, ifPresent, realPath } from '../store/files.ts';
import { isHome } from '../store/find-root.ts';

/** The folder that holds an installation's config and record. */
export function rootOf(folder: string, scope: Scope): string | Refusal {
  if (scope === 'global') return realPath(homeFolder());
  const root = realPath(folder);
  if (!ifPresent(() => fs.statSync(root))?.isDirectory()) return refuse('usage', message('folder-missing', { folder }));
  return isHome(root) ? refuse('usage', message('home-not-project')) : root;
}

export function knownPlatforms(names: string[]): Platform[] | Refusal {
  const platform = names.find((name) => !findPlatform(name));
  if (platform === undefined) return platformsNamed(names);
  if (platform.startsWith(CUSTOM))
    return refuse('usage', message('custom-platform-name', { name: platform.slice(CUSTOM.length) }));
  const known = [...idsOf(PLATFORMS), `${CUSTOM}<name>`].join(', ');
  return refuse('usage', message('platform-unknown', { platform, known }));
}

/** The platforms whose own files are there. */
export function tracedPlatforms(root: string, scope: Scope): Platform[] {
  return PLATFORMS.filter((row) => (scope === 'global' ? row.global() : row).traces.some((at) => exists(root, at)));
}

export const idsOf = (platforms: readonly Platform[]): string[] => platforms.map(({ id }) => id);

export const namesOf = (platforms: readonly Platform[]): string => platforms.map(({ name }) => name).join(', ');
