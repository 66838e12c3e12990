import type { Language } from '../../content/index.ts';
import type { Message } from '../engine/finding.ts';
import type { AgentSettings } from './records.ts';

export type AgentChoice = { [Key in keyof AgentSettings]?: NonNullable<AgentSettings[Key]> };

export interface Tally {
  done: number;
  total: number;
  passed: number;
  errors: number;
}

/** What `comet eval` was asked for. What is absent comes from the manifest. */
export interface EvalRequest {
  /** Where the results are kept. */
  root: string;
  /** Where the request's own paths start. */
  folder: string;
  language: Language;
  target?: string;
  manifest?: string;
  /** Each of these three starts no agent. `merge` is a folder that holds the results of shards. */
  collect?: boolean;
  checkTasks?: boolean;
  merge?: string;
  quick?: boolean;
  count?: number;
  tasks?: string[];
  treatments?: string[];
  agent: AgentChoice;
  judge: AgentChoice;
  /** The platform whose shell this command runs in. */
  caller?: string;
  /** Seconds for a run's whole conversation. */
  timeout?: number;
  parallel?: number;
  maxCost?: number;
  maxTokens?: number;
  /** `index` counts from 1. */
  shard?: { index: number; of: number };
  threshold?: number;
  fresh?: boolean;
  html?: boolean;
  suite?: 'local' | 'langsmith';
  /** Told what is about to be spent. Nothing starts unless it agrees. */
  announce(news: Message[]): Promise<boolean>;
  /** Shows a tally that changes, until the returned function is called. */
  progress(tally: Readonly<Tally>): () => void;
}
