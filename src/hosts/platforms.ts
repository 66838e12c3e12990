import { claude } from './claude/platform.ts';
import type { Platform } from './platform.ts';

export const PLATFORMS: readonly Platform[] = [claude];

/** The ignore file beside a host's local settings, which keeps them out of git. */
export function localIgnoreFile({ hook }: Platform): string {
  return hook.local.replace(/[^/]+$/, '.gitignore');
}

/** Globs for what makes the guard and the Verifier work in a host. No change may touch them. */
export function installedGlobs(platform: Platform): string[] {
  const { skills, rule, verifierAgent, hook } = platform;
  return [`${skills}/comet{,-native}/**`, rule, verifierAgent.path, hook.shared, hook.local, localIgnoreFile(platform)];
}
