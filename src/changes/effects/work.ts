import type { Finding, Message } from '../../engine/finding.ts';
import type { Context } from '../context.ts';
import type { Gatherer } from '../gather.ts';

/** What a piece of slow work is given. */
export interface Work {
  context: Context;
  facts: Gatherer;
  /** Runs one part with a progress display, remembers under `key` how long it took, and leaves the facts doubted. */
  timed<Result>(key: string, label: Message, run: () => Promise<Result>): Promise<Result>;
  remark(finding: Finding): void;
}
