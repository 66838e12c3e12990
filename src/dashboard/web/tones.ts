import type { Assurance, CheckView, Freshness, ItemResult, Outcome, Status, TaskView } from '../views.ts';

/** Each is a class that sets the colours of whatever is drawn inside it. */
export type Tone = 'neutral' | 'accent' | 'good' | 'warn' | 'bad';

export const STATUS_TONES: Record<Status, Tone> = {
  'await-user': 'warn',
  blocked: 'bad',
  broken: 'bad',
  active: 'accent',
  paused: 'neutral',
  documents: 'neutral',
  unmanaged: 'neutral',
  archived: 'good',
  cancelled: 'neutral',
};

export const RESULT_TONES: Record<ItemResult, Tone> = {
  failed: 'bad',
  blocked: 'warn',
  unverified: 'warn',
  waived: 'warn',
  pending: 'neutral',
  passed: 'good',
};

export const OUTCOME_TONES: Record<Outcome, Tone> = {
  pass: 'good',
  fail: 'bad',
  blocked: 'warn',
  'check-fail': 'bad',
  'execution-error': 'warn',
};

export const ASSURANCE_TONES: Record<Assurance, Tone> = {
  'runtime-launched': 'good',
  'host-attested': 'good',
  'skill-coordinated': 'warn',
  'checks-only': 'warn',
  'user-confirmed-degraded': 'warn',
};

export const FRESHNESS_TONES: Record<Exclude<Freshness['state'], 'none'>, Tone> = {
  fresh: 'good',
  stale: 'bad',
  sealed: 'neutral',
  unknown: 'warn',
};

export const TASK_TONES: Record<TaskView['status'], Tone> = {
  open: 'neutral',
  out: 'accent',
  returned: 'warn',
  reviewed: 'warn',
  integrated: 'good',
  'done-before': 'good',
};

export function checkTone({ status, holds }: CheckView): Tone {
  if (status === 'passed') return 'good';
  if (status === 'already-failing') return 'warn';
  return holds || status === 'pending' ? 'neutral' : 'bad';
}
