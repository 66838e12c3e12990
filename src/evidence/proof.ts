import path from 'node:path';
import type { Receipt } from '../engine/state.ts';
import { passesOf } from './checks.ts';
import type { Run } from './run-once.ts';

const DECLARED = /^\s*(?:test|it)(?:\.concurrent)?\(\s*(['"`])([^\\$]+?)\1/;

/** A test that the change adds. `file` is known only where the runner does not name the tests that pass. */
export interface NewTest {
  name: string;
  title: string;
  file?: string;
}

function sidesOf(diffs: Iterable<string>): [added: string[], removed: string[]] {
  const lines = [...diffs].flatMap((diff) => diff.split('\n'));
  const side = (sign: string): string[] => lines.flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));
  return [side('+'), side('-')];
}

/** The passing tests whose titles the diffs add. A title that more tests bear than were added tells nothing. */
export function addedAmong(passed: Record<string, string>, diffs: ReadonlyMap<string, string>): NewTest[] {
  const [added, removed] = sidesOf(diffs.values());
  const text = added.join('\n');
  const namesakes = new Map<string, NewTest[]>();
  for (const [name, title] of Object.entries(passed)) {
    if (title && text.includes(title)) namesakes.set(title, [...(namesakes.get(title) ?? []), { name, title }]);
  }
  return [...namesakes].flatMap(([title, tests]) => {
    const forms = [...`'"\``].map((quote) => quote + title + quote).concat(` ${title}(`);
    const count = (side: string[]): number => side.filter((line) => forms.some((form) => line.includes(form))).length;
    const isNew = count(added) > count(removed);
    // The cases of a parametrised test share its title, and the start of its name.
    const distinct = new Set(tests.map(({ name }) => name.replace(/\[.*\]$/, ''))).size;
    return isNew && count(added) - count(removed) >= distinct ? tests : [];
  });
}

/** For Vitest and Jest, whose logs name the files that ran and not the tests that passed. */
export function addedIn(diffs: ReadonlyMap<string, string>, log: readonly string[]): NewTest[] {
  return [...diffs].flatMap(([file, diff]) => {
    if (!log.some((line) => line.includes(path.posix.basename(file)))) return [];
    const [added = [], removed = []] = sidesOf([diff]).map((side) =>
      side.flatMap((line) => line.match(DECLARED)?.[2] ?? []),
    );
    return added.flatMap((title) => (removed.includes(title) ? [] : { name: `${file} > ${title}`, title, file }));
  });
}

/** What a run without the change's source shows about its new tests. With none named, it is about the whole check. */
export function proofFrom(run: Run, tests: NewTest[], failsAnyway = false): NonNullable<Receipt['proof']> {
  const named = (some: NewTest[]): string[] => some.map(({ name }) => name);
  if (run.status === 'passed') return { result: 'vacuous', tests: named(tests) };
  if (run.status !== 'failed') return { result: 'unknown', tests: [] };
  // The check failed, and that is all that is known.
  if (!run.results) return { result: failsAnyway ? 'unknown' : 'proved', tests: [] };

  const passed = passesOf(run);
  const failed = run.results.tests.filter(({ outcome }) => outcome === 'failed');
  const hasPassed = ({ name, title, file }: NewTest): boolean =>
    file === undefined
      ? Object.hasOwn(passed, name)
      : !failed.some((test) => test.title === title || test.title.includes(path.posix.basename(file)));
  const vacuous = tests.filter(hasPassed);
  return vacuous.length ? { result: 'vacuous', tests: named(vacuous) } : { result: 'proved', tests: named(tests) };
}
