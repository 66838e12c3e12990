// The shape of summary.json. It has no clock time, so the same records give the same bytes wherever they are merged.
import type { Attribution, Experiment } from '../records.ts';
import type { Shift } from './statistics/differences.ts';
import type { Estimate, Tally } from './statistics/pass-rates.ts';

export const SUMMARY_SCHEMA = 'comet-harness.eval-summary.v1';
export const REPORT_FILES = { html: 'summary.html', markdown: 'summary.md', json: 'summary.json' } as const;

export const QUANTITIES = ['tokens', 'turns', 'durationMs', 'costUsd'] as const;
export type Quantity = (typeof QUANTITIES)[number];

/** Over the runs that reported it. Where none did, there is no `Amount`. */
export interface Amount {
  runs: number;
  total: number;
  mean: number;
  median: number;
}

/** `runs` counts only the graded ones. */
export interface Counts extends Tally {
  errors: number;
}

export interface AtK {
  k: number;
  /** Those with k graded runs at least. */
  tasks: number;
  passAtK: Estimate;
  passHatK: Estimate;
}

export interface TreatmentSummary extends Counts {
  name: string;
  /** From k = 1. Empty when no run was graded. */
  byK: AtK[];
  tasks: (Counts & { name: string })[];
  causes: Partial<Record<Attribution['cause'], number>>;
  /** Of the graded runs. */
  usage: Partial<Record<Quantity | 'input' | 'output' | 'cacheRead' | 'cacheWrite', Amount>>;
  /** Of the graded runs in which it could be seen, those in which the agent loaded the skill under evaluation. */
  skillLoaded?: { runs: number; of: number };
  /** `errors` counts the runs on which the judge gave no answer. */
  modelJudgedRubric?: { criteria: number; met: number; errors: number };
}

/** The treatment minus the baseline, over the tasks that were graded under both. */
export interface Comparison {
  treatment: string;
  baseline: string;
  tasks: { better: number; same: number; worse: number };
  passRate: Estimate;
  usage: Partial<Record<Quantity, Shift>>;
}

export interface Summary {
  schema: typeof SUMMARY_SCHEMA;
  experiment: Pick<Experiment, 'id' | 'name' | 'cometVersion' | 'skill' | 'count' | 'partial'> & {
    agent: string;
    model: string | null;
    judge: { agent: string; model: string | null } | null;
    tasks: string[];
  };
  /** `unconfined` counts those in which neither a sandbox nor permission rules held the agent. */
  runs: { planned: number; graded: number; errors: number; missing: number; unconfined: number };
  threshold?: { share: number; below: string[] };
  treatments: TreatmentSummary[];
  comparisons: Comparison[];
  /** Of every run, those that ended in an error too. */
  spent: { agentUsd?: Amount; judgeUsd?: Amount };
}
