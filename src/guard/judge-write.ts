import { isIgnored } from './ignored.ts';
import type { Policy, Rule } from './policy.ts';

/** The rule that objects to a write, or that reopens the change for it. */
export function judgeWrite(root: string, policy: Policy, file: string): Rule | null {
  const rule = policy.rules.find(({ pattern }) => new RegExp(...pattern).test(file));
  if (!rule || rule.effect === 'allow') return null;
  return rule.sourceOnly && isIgnored(root, file) ? null : rule;
}
