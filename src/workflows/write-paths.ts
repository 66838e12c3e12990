import type { ChangeState } from '../engine/state.ts';
import { matcher } from '../store/globs.ts';
import type { Tree } from './facts.ts';
import { verifiedVersions } from './gates/handoff.ts';

/** The files that changed in this phase outside the open paths. What the checks left is not the agent's doing. */
export function strayPaths(open: readonly string[], state: ChangeState, tree: Tree): string[] {
  const isOpen = matcher(open);
  const { created_by_checks = [], rewritten_by_checks = [] } = state.builder_handoff ?? {};
  const left = verifiedVersions(state);
  const written = new Set([...created_by_checks, ...rewritten_by_checks]);
  const byChecks = (path: string): boolean => written.has(path) && left[path] === tree.versions[path];
  return [...tree.edited.map(({ path }) => path), ...tree.reverted].filter((path) => !isOpen(path) && !byChecks(path));
}
