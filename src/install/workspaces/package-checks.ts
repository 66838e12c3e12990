import path from 'node:path';
import type { Check } from '../../store/config.ts';
import type { Package } from './package.ts';
import { globFor, sharedInputs } from './shared-inputs.ts';

/** A longer list gives way to the folders that hold it, or the config would grow with the square of the workspace. */
const LISTED_DEPENDENCIES = 24;

/**
 * Each package's checks, after those of its dependencies, with the inputs that can change their result.
 * `rootNeeds` are the packages that the workspace as a whole depends on, such as a shared lint config.
 * `lockFile` is an input even before it exists.
 */
export function packageChecks<Member extends Package>(
  root: string,
  packages: Member[],
  { rootNeeds, lockFile }: { rootNeeds: string[]; lockFile: string },
  checksOf: (member: Member) => Check[],
): Check[] {
  const needs = new Map(packages.map((member) => [member.folder, member.needs]));
  const checked = packages
    .map((member) => {
      const reached = new Set([member.folder, ...rootNeeds]);
      for (const folder of reached) for (const next of needs.get(folder) ?? []) reached.add(next);
      return { member, reached, checks: checksOf(member) };
    })
    .filter(({ checks }) => checks.length)
    .sort((one, other) => one.reached.size - other.reached.size);
  if (!checked.length) return [];
  // A package that no check reaches may be used in a way that no manifest shows, so it counts as shared.
  const shared = sharedInputs(root, new Set(checked.flatMap(({ reached }) => [...reached])));

  return checked.flatMap(({ member, reached, checks }) => {
    const dependencies = [...reached].slice(1).sort();
    const listed = dependencies.length > LISTED_DEPENDENCIES ? dependencies.map(holderOf) : dependencies;
    const inputs = new Set([...[member.folder, ...listed].map(globFor), ...shared, lockFile]);
    return checks.map((check) => ({
      ...check,
      id: `${check.id}:${member.name}`,
      ...(!reached.has('.') && { inputs: [...inputs] }),
    }));
  });
}

const holderOf = (folder: string): string => (folder.includes('/') ? path.posix.dirname(folder) : folder);
