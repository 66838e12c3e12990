import type { Structure } from '../documents/structure.ts';
import { abridge, type Message, message } from '../engine/finding.ts';
import type { FileChange } from '../store/git.ts';
import { literalGlob, matcher } from '../store/globs.ts';

const MOST_NAMED = 200;

/** Brackets are more often a route's folder than a glob, so a path counts both ways. */
const globsOf = (paths: readonly string[]): string[] => paths.flatMap((path) => [path, literalGlob(path)]);

/** Where the work left the confirmed directory structure. That is for the Verifier to weigh, and is no refusal. */
export function outsideStructure(scope: readonly FileChange[], { planned, notCreated }: Structure): Message[] {
  const matches = matcher(globsOf(planned));
  // People leave out a path's leading folders, and a nested list gives only the last part.
  const isPlanned = (file: string): boolean =>
    file.split('/').some((_, index, parts) => matches(parts.slice(index).join('/')));
  const isRuledOut = matcher(globsOf(notCreated));
  const ruledOut = new Set(scope.filter(({ path, from }) => from === null && isRuledOut(path)));
  const outside = scope.filter((change) => !ruledOut.has(change) && !isPlanned(change.path));
  const flag = (id: 'flag-outside-structure' | 'flag-ruled-out', changes: FileChange[]): Message[] => {
    const paths = changes.map(({ path }) => path);
    return paths.length ? [message(id, { paths: abridge(paths, MOST_NAMED) })] : [];
  };
  return [...flag('flag-ruled-out', [...ruledOut]), ...flag('flag-outside-structure', outside)];
}
