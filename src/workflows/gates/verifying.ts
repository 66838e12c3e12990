import type { Gate } from '../facts.ts';
import { checksPass, requestedChecksSeen } from './checks.ts';
import { personJudges } from './judgement.ts';
import type { Returns } from './repair.ts';
import { scopeComplete } from './scope.ts';
import { notJudgedBefore, passAccepted, passResumed, verifierAvailable, verifierPasses } from './verdict.ts';

/** Checks, then a verdict that can be believed. */
export function verifying(returns: Returns): Gate[] {
  return [
    scopeComplete(returns),
    notJudgedBefore(returns),
    requestedChecksSeen,
    checksPass(returns),
    passResumed,
    verifierAvailable(returns),
    verifierPasses(returns),
    personJudges(returns),
    passAccepted(returns),
    checksPass(returns, true),
  ];
}
