import type { Finding, Refusal } from '../../engine/finding.ts';

/** A destination that has been checked, and to which nothing has been written yet. */
export interface Target {
  place: string;
  /** What those who take the bundle from there will not get. */
  findings: Finding[];
  deliver(): Promise<{ data: Record<string, unknown> } | Refusal>;
}
