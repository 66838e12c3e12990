import { parseDelta } from '../../documents/delta.ts';
import { type Line, readLines } from '../../documents/lines.ts';
import { parseMarkdown, withoutComments, wording } from '../../documents/markdown.ts';
import {
  droppedIn,
  type Part,
  renamesIn,
  requirementsIn,
  scenariosIn,
  sectionsNamed,
  strayIn,
  textOf,
} from '../../documents/openspec-parts.ts';
import type { Finding } from '../../engine/finding.ts';
import type { MergeInput, Target } from './merge.ts';

export interface Prepared extends Target {
  findings: Finding[];
  /** The names of the canonical spec's requirements, in order, after the delta's renames. */
  names: string[];
  /** What OpenSpec is given: both files without the scenarios that the delta drops, which it would refuse. */
  staged: { delta: string; spec: string | null };
}

/** Finds what OpenSpec would lose or pass over, and makes the copies that it merges. */
export function prepare(target: Target, { retire, metadata }: Pick<MergeInput, 'retire' | 'metadata'>): Prepared {
  const { path, spec, before } = target;
  const [delta, canonical] = [readLines(target.text), readLines(before ?? '')];
  const { requirements, findings: unreadable } = parseDelta(path, target.text);
  const findings: Finding[] = [];
  const current = requirementsIn(sectionsNamed(canonical, 'requirements')[0]);
  const names = current.map(({ name }) => name);
  const originals = placesOf(names);
  const places = new Map(originals);
  const unknown = (name: string, line: number): Finding => ({
    id: 'merge-unknown',
    params: { name, spec },
    path,
    line,
  });

  for (const { name, to, line } of sectionsNamed(delta, 'renamed requirements').flatMap(renamesIn)) {
    const place = places.get(name);
    if (place !== undefined) {
      names[place] = to;
      places.delete(name);
      places.set(to, Math.min(place, places.get(to) ?? place));
    } else if (!places.has(to)) findings.push(unknown(name, line));
  }
  for (const { operation, name, line } of requirements) {
    if (operation !== 'modified' && operation !== 'removed') continue;
    // OpenSpec has its own words for a requirement that is both renamed and changed under its old name.
    const old = current[places.get(name) ?? originals.get(name) ?? -1];
    if (!old) findings.push(unknown(name, line));
    for (const stray of old ? strayIn(old) : []) {
      findings.push({ id: 'merge-text-lost', params: { heading: stray.name, name }, path: spec, line: stray.line });
    }
  }
  const omitted = new Set<Line>();
  for (const block of sectionsNamed(delta, 'modified requirements').flatMap(requirementsIn)) {
    const old = current[places.get(block.name) ?? -1];
    if (old) findings.push(...accountForScenarios(target, old, block, omitted));
  }

  const [purpose] = sectionsNamed(delta, 'purpose');
  const says = purposeIn(delta);
  if (purpose && says && before !== null && says !== purposeIn(canonical)) {
    findings.push({ id: 'merge-purpose', params: { spec }, path, line: purpose.line });
  }
  const removed = requirements.filter(({ operation }) => operation === 'removed');
  const gone = new Set(removed.map(({ name }) => name));
  const isEmptied = names.every((name) => gone.has(name));
  if (!retire && !findings.length && isEmptied && removed.length === requirements.length) {
    findings.push({ id: 'merge-retire', params: { spec, metadata }, path, line: removed[0]?.line ?? 1 });
  }

  const kept = (lines: Line[]): string => `${textOf(lines.filter((line) => !omitted.has(line)))}\n`;
  // OpenSpec puts a placeholder in place of a Purpose that holds a comment.
  const purposeText = textOf(purpose?.lines ?? []);
  const staged = {
    delta: kept(delta).replace(purposeText, () => withoutComments(purposeText)),
    spec: before === null ? null : kept(canonical),
  };
  return { ...target, findings: unreadable.length ? unreadable : findings, names, staged };
}

/** Where each name first stands. */
const placesOf = (names: string[]): Map<string, number> =>
  new Map(names.map((name, index) => [name, index] as const).reverse());

function purposeIn(lines: Line[]): string {
  const text = textOf(sectionsNamed(lines, 'purpose')[0]?.lines.slice(1) ?? []);
  return parseMarkdown(text).map(wording).join('\n');
}

/** Each old scenario must be in the block or be dropped by it. Titles may repeat, so each match is used once. */
function accountForScenarios({ path, spec }: Target, old: Part, block: Part, omitted: Set<Line>): Finding[] {
  const [written, dropped] = [scenariosIn(block), droppedIn(block)];
  const take = (parts: Part[], title: string): Part | undefined => {
    const index = parts.findIndex(({ name }) => name === title);
    return index < 0 ? undefined : parts.splice(index, 1)[0];
  };
  const findings: Finding[] = [];
  for (const scenario of scenariosIn(old)) {
    if (take(written, scenario.name)) continue;
    const drop = take(dropped, scenario.name);
    const params = { name: block.name, scenario: scenario.name, spec };
    if (drop) for (const line of [...drop.lines, ...scenario.lines]) omitted.add(line);
    else findings.push({ id: 'merge-scenario-lost', params, path, line: block.line });
  }
  for (const { name, line } of dropped)
    findings.push({ id: 'delta-drop-unknown', params: { scenario: name }, path, line });
  return findings;
}
