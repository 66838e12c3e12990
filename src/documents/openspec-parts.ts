// OpenSpec reads specs by line, not as Markdown. What it takes for structure decides the merge, so we read them its way.

import { textHash } from '../engine/digest.ts';
import { type Line, readLines } from './lines.ts';

/** A heading's title and line, and its lines from the heading to the next of its kind. */
export interface Part {
  name: string;
  line: number;
  lines: Line[];
}

export const SECTION = /^##\s+(.+)$/;
export const REQUIREMENT = /^###\s*Requirement:\s*(.+)$/i;
export const SCENARIO = /^####\s+(?:Scenario:)?(.*)$/i;
export const SCENARIO_END = /^#{1,4}\s+(.*)$/;
export const STRAY = /^ {0,3}#{1,3}[ \t]+(.*)$/;
const GAP = /^\s*(?:(?:-{3,}|\*{3,}|_{3,}|<!--(?:(?!-->).)*-->)\s*)?$/;
export const RENAME = /^\s*(?:[-*+]\s*)?(FROM|TO):\s*`?###\s*Requirement:\s*(?!\s)(.+?)(?<!\s(?!`))`?\s*$/;
export const DROPPED = /^\s*(?:[-*+]\s+)?\**(?:dropped scenario|删除场景)\**\s*[:：]\**\s*(\S(?:.*\S)?)\s*$/i;

export const textOf = (lines: readonly Line[]): string => lines.map(({ text }) => text).join('\n');
export const matchOf = (line: Line | undefined, pattern: RegExp): string[] =>
  (line && !line.fence && line.text.match(pattern)) || [];
const nameOf = (title: string): string => title.replace(/[ \t]#+[ \t]*$/, '').trim();

/** Cuts the lines at each heading. What comes before the first is in no part. */
export function partsOf(lines: readonly Line[], heading: RegExp, name = nameOf): Part[] {
  const parts: Part[] = [];
  for (const line of lines) {
    const [, title] = matchOf(line, heading);
    if (title !== undefined) parts.push({ name: name(title), line: line.line, lines: [] });
    parts.at(-1)?.lines.push(line);
  }
  return parts;
}

export const sectionsOf = (lines: readonly Line[]): Part[] =>
  partsOf(lines, SECTION, (title) => title.trim().toLowerCase());

/** Every "##" section with this lower-case title. */
export const sectionsNamed = (lines: readonly Line[], title: string): Part[] =>
  sectionsOf(lines).filter(({ name }) => name === title);

export const requirementsIn = (section: Part | undefined): Part[] => partsOf(section?.lines ?? [], REQUIREMENT);

/** Any "####" heading is a scenario, whatever it is called. */
export function scenariosIn(requirement: Pick<Part, 'lines'>): Part[] {
  return partsOf(requirement.lines, SCENARIO_END).flatMap((part) => {
    const [, title] = matchOf(part.lines[0], SCENARIO);
    return title === undefined ? [] : [{ ...part, name: nameOf(title) }];
  });
}

/** The lines by which a modified requirement gives up a scenario. They are ours: OpenSpec has no way to say it. */
export function droppedIn(requirement: Part): Part[] {
  return partsOf(requirement.lines, DROPPED).map((part) => ({ ...part, lines: part.lines.slice(0, 1) }));
}

/** The FROM lines that the next entry answers with a TO. */
export function renamesIn(section: Part): (Part & { to: string })[] {
  const entries = section.lines.filter((line) => matchOf(line, RENAME).length);
  return entries.flatMap((first, index) => {
    const lines = entries.slice(index, index + 2);
    const [[, side, from = ''] = [], [, next, to = ''] = []] = lines.map((line) => matchOf(line, RENAME));
    return side === 'FROM' && next === 'TO' ? [{ name: nameOf(from), to: nameOf(to), line: first.line, lines }] : [];
  });
}

/** A heading that is no part of the requirement above it, though OpenSpec takes it for one. */
export const strayIn = (requirement: Part): Part[] => partsOf(requirement.lines.slice(1), STRAY);

/** Takes off the end the blank lines, rules and comments that stand between one requirement and the next. */
export function splitGap(lines: readonly Line[]): { body: Line[]; gap: Line[] } {
  const end = lines.findLastIndex((line) => !isGap(line)) + 1;
  return { body: lines.slice(0, end), gap: lines.slice(end) };
}

export const isGap = (line: Line): boolean => matchOf(line, GAP).length > 0;

/** Each hash covers the requirement alone, so that a change to its neighbours leaves it as it is. */
export function requirementHashes(canonical: string): Record<string, string> {
  const hashes = requirementsIn(sectionsNamed(readLines(canonical), 'requirements')[0]).map((requirement) => {
    const { body } = splitGap(upTo(requirement, STRAY).lines);
    return [requirement.name, textHash(textOf(body).trimEnd())];
  });
  return Object.fromEntries(hashes);
}

export function upTo(part: Part, end: RegExp): Part {
  const index = part.lines.findIndex((line, at) => at > 0 && matchOf(line, end).length);
  return index < 0 ? part : { ...part, lines: part.lines.slice(0, index) };
}
