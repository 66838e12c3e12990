import type { Flag } from '../arguments.ts';

/** The flags of `init` that answer the wizard's questions on companions and older tools. */
export const SETUP_FLAGS: Record<string, Flag> = { with: '<name,…>', codegraph: ['init', 'skip'], replace: true };
