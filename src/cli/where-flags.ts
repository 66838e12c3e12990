import { CUSTOM } from '../hosts/custom.ts';
import { findPlatform, PLATFORMS } from '../hosts/platforms.ts';
import type { Invocation } from './arguments.ts';
import { list } from './flags.ts';

// The flags that say where something is installed, for Comet itself and for bundles.

const SCOPES = ['project', 'global'] as const;

export const WHERE = { platform: '<id,…>', 'custom-platform': '<name,…>', scope: SCOPES, 'dry-run': true } as const;

export const EVERY_PLATFORM = PLATFORMS.map(({ id }) => id);

/** The platforms that the flags name, with `all` standing for the given ones. */
export function platformsIn(flags: Invocation['flags'], all: string[] | undefined): string[] | undefined {
  const listed = flags.platform === 'all' ? all : list(flags.platform);
  const custom = list(flags['custom-platform'])?.map((name) => findPlatform(name)?.id ?? CUSTOM + name);
  return custom && (listed || !flags.platform) ? [...(listed ?? []), ...custom] : listed;
}

export const whereOf = (flags: Invocation['flags']) => ({
  platforms: platformsIn(flags, undefined),
  scope: SCOPES.find((scope) => scope === flags.scope),
  dryRun: flags['dry-run'] === true,
});
