import type { Policy } from './policy.ts';

/** The slow paths, which need the rest of Comet. The hook loads it only when one is taken. */
export interface Changes {
  rebuildPolicy(root: string): Promise<Policy>;
  reopen(root: string): Promise<void>;
  /** Compares the tree with the phase's start, and gives what the agent has not yet been told. */
  audit(root: string): Promise<string | null>;
}

export type LoadChanges = () => Promise<Changes>;
