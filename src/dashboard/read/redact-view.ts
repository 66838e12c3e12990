import { redactor } from '../../evidence/redact.ts';
import type { Checkout } from './checkouts.ts';

export type Redact = (text: string) => string;

/** What links one view to another must stay as it is. Markup is made from text that is redacted already. */
const VERBATIM = new Set(['id', 'workflow', 'dependsOn', 'ref', 'log', 'html']);

/** Knows the folder of every worktree, the innermost first. */
export function redactorOf(checkouts: readonly Checkout[]): Redact {
  const roots = checkouts.map(({ project }) => project.root).sort((a, b) => b.length - a.length);
  const redactors = roots.map(redactor);
  return (text) => {
    // The first would otherwise shorten the home folder, and hide the others' folders in it.
    const present = redactors.filter((_, index) => text.includes(roots[index] ?? ''));
    return (present.length ? present : redactors.slice(0, 1)).reduce((clean, redact) => redact(clean), text);
  };
}

/** The view with all its text redacted, so that no new field can be forgotten. */
export function redactView<View>(view: View, redact: Redact): View {
  const clean = (value: unknown): unknown => {
    if (typeof value === 'string') return redact(value);
    if (Array.isArray(value)) return value.map(clean);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [key, VERBATIM.has(key) ? each : clean(each)]),
    );
  };
  return clean(view) as View;
}
