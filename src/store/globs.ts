import picomatch from 'picomatch';
import { lineageOf } from './paths.ts';

/** A wildcard matches any name: one that starts with a dot, and one that has a line end in it. */
export const ANY_NAME = { dot: true, flags: 's' };

/** The folder in which a glob's first wildcard stands, or its whole path when it has none. */
export const baseOf = (glob: string): string => picomatch.scan(glob, { unescape: true }).base;

/** Globs as users write them: a folder's name covers what is inside it. */
export function withContents(globs: readonly string[]): string[] {
  return globs.flatMap((glob) => (glob === '.' ? '**' : [glob, `${glob}/**`]));
}

export function literalGlob(path: string): string {
  return path.replace(/[*?[\]{}()!+@|\\]/g, '\\$&');
}

/** Most inputs are plain paths, and compiling a pattern for each would cost a workspace more than its snapshot. */
export function matcher(globs: readonly string[]): (file: string) => boolean {
  const isPlain = (glob: string): boolean => glob !== '.' && literalGlob(glob) === glob;
  const [plain, patterns] = [new Set(globs.filter(isPlain)), globs.filter((glob) => !isPlain(glob))];
  const matches = patterns.length ? picomatch(withContents(patterns), ANY_NAME) : () => false;
  return (file) => lineageOf(file).some((path) => plain.has(path)) || matches(file);
}
