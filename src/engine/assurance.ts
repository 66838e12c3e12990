import type { Assurance } from './state.ts';

/** Weakest first. */
export const ASSURANCES = [
  'user-confirmed-degraded',
  'checks-only',
  'skill-coordinated',
  'host-attested',
  'runtime-launched',
] as const satisfies readonly Assurance[];

export function isWeaker(assurance: Assurance, than: Assurance): boolean {
  return ASSURANCES.indexOf(assurance) < ASSURANCES.indexOf(than);
}
