import type { Receipt } from '../engine/state.ts';
import { passesOf } from './checks.ts';
import type { Run } from './run-once.ts';

/** The passing tests whose titles the diffs add. A title that more tests bear than were added tells nothing. */
export function addedTests(passed: Record<string, string>, diffs: readonly string[]): string[] {
  const lines = diffs.flatMap((diff) => diff.split('\n'));
  const [added = [], removed = []] = ['+', '-'].map((sign) => lines.filter((line) => line.startsWith(sign)));
  const text = added.join('\n');
  const namesakes = new Map<string, string[]>();
  for (const [name, title] of Object.entries(passed)) {
    if (title && text.includes(title)) namesakes.set(title, [...(namesakes.get(title) ?? []), name]);
  }
  return [...namesakes].flatMap(([title, names]) => {
    const forms = [...`'"\``].map((quote) => quote + title + quote).concat(` ${title}(`);
    const count = (side: string[]): number => side.filter((line) => forms.some((form) => line.includes(form))).length;
    return count(added) - count(removed) >= names.length ? names : [];
  });
}

/** What a run without the change's source shows about its new tests. With none named, it is about the whole check. */
export function proofFrom(run: Run, tests: string[]): NonNullable<Receipt['proof']> {
  if (run.status !== 'passed' && run.status !== 'failed') return { result: 'unknown', tests: [] };
  const passed = passesOf(run);
  const vacuous = tests.filter((name) => run.status === 'passed' || Object.hasOwn(passed, name));
  return run.status === 'passed' || vacuous.length
    ? { result: 'vacuous', tests: vacuous }
    : { result: 'proved', tests };
}
