import { sha256 } from '../engine/digest.ts';
import { plainText } from './line-ends.ts';
import { oneLine, parseMarkdown } from './markdown.ts';
import { scenarioTitle } from './spec.ts';

export const REQUIREMENT_ID = /^[a-z][a-z0-9]*([._-][a-z0-9]+)*$/;
const REQUIREMENT = /^(?:requirement|需求)\s*[:：]\s*(.*)$/i;
const TOP = '(top)';

/** A heading with its text and scenarios: the unit in which specs are compared. A spec is its sections, joined. */
export interface Section {
  /** What it is known by in every version: a requirement's id, else the headings that lead to it. */
  key: string;
  id: string | null;
  title: string;
  /** The key of the section that it stands under. */
  parent: string;
  level: number;
  line: number;
  /** It is no requirement, so it may bear on all of them. */
  isShared: boolean;
  /** Another section has the same name, so neither can be followed from one version to the next. */
  isAmbiguous: boolean;
  /** Exactly as in the file. */
  text: string;
  /** The same whatever the line ends, and however many blank lines follow. */
  hash: string;
}

type Start = Pick<Section, 'key' | 'id' | 'title' | 'parent' | 'level' | 'line'> & {
  kind: 'requirement' | 'scenario' | 'other';
};

/** A merge looks again and again at the same few versions: the base, both sides and the result. */
const VERSIONS_KEPT = 4;
let recent: { source: string; sections: readonly Section[] }[] = [];

/** The first section is always there: the document's title and whatever precedes the next heading. */
export function splitSections(source: string): Section[] {
  const found = recent.find((each) => each.source === source) ?? { source, sections: sectionsOf(source) };
  recent = [found, ...recent.filter((each) => each !== found)].slice(0, VERSIONS_KEPT);
  return [...found.sections];
}

function sectionsOf(source: string): Section[] {
  const starts = startsOf(source);
  const lines = source.split(/(?<=\n|\r(?!\n))/);
  const hasRequirements = starts.some(({ kind }) => kind === 'requirement');
  const totals = new Map<string, number>();
  for (const { key } of starts) totals.set(key, (totals.get(key) ?? 0) + 1);
  const seen = new Map<string, number>();
  return starts.map(({ kind, ...start }, index) => {
    const text = lines.slice(start.line - 1, (starts[index + 1]?.line ?? Infinity) - 1).join('');
    const count = (seen.get(start.key) ?? 0) + 1;
    seen.set(start.key, count);
    return {
      ...start,
      key: count > 1 ? `${start.key} ~${count}` : start.key,
      isShared: index === 0 || (hasRequirements && kind === 'other'),
      isAmbiguous: totals.get(start.key) !== 1,
      text,
      hash: sha256(plainText(text).trimEnd()).slice(0, 16),
    };
  });
}

function startsOf(source: string): Start[] {
  const headings = parseMarkdown(source).filter(({ kind, item }) => kind === 'heading' && item === null);
  const starts: Start[] = [{ key: TOP, id: null, title: '', parent: '', level: 0, line: 1, kind: 'other' }];
  let open: Start[] = [];
  for (const heading of headings) {
    const { level, line } = heading;
    const text = oneLine([heading]);
    const name = text.match(REQUIREMENT)?.[1];
    const kind = name !== undefined ? 'requirement' : scenarioTitle(heading) === undefined ? 'other' : 'scenario';
    if (kind === 'other' && level === 1 && heading === headings[0]) continue;
    open = open.filter((each) => each.level < level);
    const parent = open.at(-1);
    if (parent && kind !== 'requirement' && (parent.kind !== 'other' || kind === 'scenario')) continue;
    const [first = '', ...rest] = name?.split(' ') ?? [];
    const word = first.replaceAll('`', '');
    const id = REQUIREMENT_ID.test(word) ? word : null;
    const key = id ?? (parent ? `${parent.key} > ${text}` : text);
    const title = id ? rest.join(' ') : (name ?? text);
    const start: Start = { key, id, title, parent: parent?.key ?? '', level, line, kind };
    starts.push(start);
    open.push(start);
  }
  return starts;
}

/** What follows a section's heading. */
export function bodyOf({ text }: Section): string {
  return plainText(text)
    .replace(/^.*\n?(?:[=-]+[ \t]*(?:\n|$))?/, '')
    .trim();
}

export const byKey = (sections: readonly Section[]): Map<string, Section> =>
  new Map(sections.map((section) => [section.key, section]));
