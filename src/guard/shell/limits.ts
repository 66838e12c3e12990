export const LIMITS = {
  // Past these, a command is too complex to read.
  /** Characters outside heredocs. A heredoc longer than this is not searched for substitutions. */
  length: 256 * 1024,
  /** Substitutions, blocks, functions and shells inside one another. */
  depth: 64,
  /** Steps taken: about two for each command that is run. */
  steps: 20_000,
  /** Words that one brace or array expansion gives. */
  words: 10_000,
  /** Characters that expansions give, in all. */
  expanded: 32 * 1024 * 1024,

  // Past these, the rest is unknown and left to the audit.
  /** Turns of one loop, and numbers in one range. */
  turns: 500,
  /** Steps after which a loop gets no further turn. */
  repeatedSteps: 5_000,
  /** Characters that one variable or substitution gives. */
  value: 128 * 1024,
  /** Characters of a sed or awk program that is searched for the files it writes. */
  script: 8 * 1024,
  /** Directory entries listed for globs, `find` and copies. */
  entries: 5_000,
  /** Bytes of a file that is read, and of all the files that one `grep` searches. */
  file: 1024 * 1024,
};

export class TooComplex extends RangeError {}

/** Any other RangeError is the stack, or a string, running out. Each bundle has a TooComplex of its own. */
export const isPastALimit = (error: unknown): boolean => error instanceof RangeError;

export function within(limit: keyof typeof LIMITS, amount: number): void {
  if (amount > LIMITS[limit]) throw new TooComplex(limit);
}
