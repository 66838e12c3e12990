import { abridge, message } from '../../engine/finding.ts';
import { homeFolder } from '../../hosts/home.ts';
import type { Scope } from '../../hosts/platform.ts';
import { realPath } from '../../store/files.ts';
import { findRivals, type Trace } from '../rivals/find.ts';
import { type Check, fail, inScope, type Result, warn } from './result.ts';

const MOST_PATHS = 3;
const isGuard = ({ kind }: Trace): boolean => kind === 'hook' || kind === 'bridge';

/** A host runs the hooks in the user's home too, so a project's check looks there as well. */
export const rivals: Check = ({ root, scope }) => {
  const home = realPath(homeFolder());
  const inHome = scope === 'project' && home !== root ? findRivals(home).filter(isGuard) : [];
  return [...about(findRivals(root), scope, fail), ...about(inHome, 'global', warn)];
};

/** A guard in the user's home only warns a project, since other projects may still depend on it. */
function about(traces: Trace[], scope: Scope, ofGuard: typeof fail): Result[] {
  return [...new Set(traces.map(({ tool }) => tool))].map((tool) => {
    const parts = traces.filter((trace) => trace.tool === tool);
    const guards = parts.filter(isGuard);
    const paths = abridge(
      (guards.length ? guards : parts).map(({ path }) => path),
      MOST_PATHS,
    );
    const remedy = inScope(scope, 'init', '--replace');
    return guards.length
      ? ofGuard(message('rival-guard-installed', { tool, paths }), { remedy })
      : warn(message('rival-parts-left', { tool, paths }), { remedy });
  });
}
