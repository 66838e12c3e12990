export const LIMITS = {
  // Past these, a command is too complex to read.
  /** Characters outside heredocs. */
  length: 256 * 1024,
  /** Substitutions, blocks, functions and shells inside one another. */
  depth: 64,
  /** Commands run, counting each turn of a loop. */
  steps: 20_000,
  /** Words that the braces of one word give. */
  words: 10_000,
  /** Characters that expansions give, in all. */
  expanded: 32 * 1024 * 1024,

  // Past these, the rest is unknown and left to the audit.
  /** Turns of one loop, and numbers in one range. */
  turns: 500,
  /** Directory entries listed for globs, `find` and copies. */
  entries: 5_000,
  /** Bytes of a file that is read for its text. */
  file: 4 * 1024 * 1024,
};

export class TooComplex extends Error {}

export function within(limit: keyof typeof LIMITS, amount: number): void {
  if (amount > LIMITS[limit]) throw new TooComplex(limit);
}
