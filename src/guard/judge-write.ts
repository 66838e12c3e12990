import { isIgnored } from './ignored.ts';
import { isNeutralDocument } from './neutral.ts';
import type { Policy, Rule } from './policy.ts';

/** The rule that objects to a write, or that reopens the change for it. */
export function judgeWrite(root: string, policy: Policy, file: string): Rule | null {
  // Compiling patterns is much of the hook's time, so those that cannot match, or cannot matter, are skipped.
  const deciding = policy.rules.slice(0, policy.rules.findLastIndex(({ effect }) => effect !== 'allow') + 1);
  const folded = file.toLowerCase();
  const rule = deciding.find(({ pattern }) => {
    if (pattern === 'neutral') return isNeutralDocument(file);
    const [source, flags, starts = ['']] = pattern;
    return starts.some((start) => folded.startsWith(start)) && (!source || new RegExp(source, flags).test(file));
  });
  if (!rule || rule.effect === 'allow') return null;
  return rule.sourceOnly && isIgnored(root, file) ? null : rule;
}
