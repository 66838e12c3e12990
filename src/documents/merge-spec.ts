import { byteOrderMarkOf, lineEndOf, plainText } from './line-ends.ts';
import { bodyOf, byKey, type Section, splitSections } from './spec-sections.ts';

const SHARED_WORDING = /\b(?:shared|common|global|every|all|must\s+always)\b|共享|公共|全局|所有|统一/i;

/** The hash of each section, by key, in the version that both sides began from. */
export type BaseSections = ReadonlyMap<string, string>;

export interface Conflict {
  reason: 'same' | 'removed' | 'shared' | 'linked' | 'doubt';
  key: string;
  ours: Section | undefined;
  theirs: Section | undefined;
}

interface Side {
  text: string;
  sections: Section[];
  at: Map<string, Section>;
  /** The keys of what it added, edited or removed, unless the other side did just the same. */
  changed: string[];
}

function sidesOf(base: BaseSections, ourText: string, theirText: string): [Side, Side] {
  const read = (text: string) => {
    const sections = splitSections(text);
    return { text, sections, at: byKey(sections) };
  };
  const [ours, theirs] = [read(ourText), read(theirText)];
  const differing = [...new Set([...theirs.at.keys(), ...ours.at.keys()])].filter(
    (key) => ours.at.get(key)?.hash !== theirs.at.get(key)?.hash,
  );
  const withChanges = (side: typeof ours): Side => ({
    ...side,
    changed: differing.filter((key) => side.at.get(key)?.hash !== base.get(key)),
  });
  return [withChanges(ours), withChanges(theirs)];
}

/**
 * Our edits laid on their text, whose other bytes stay as they are, if the two sides' edits cannot bear on each other.
 * With no base, every difference is a conflict.
 */
export function mergeSpec(
  base: BaseSections | null,
  ourText: string,
  theirText: string,
): { text: string } | { conflicts: Conflict[] } {
  const [ours, theirs] = sidesOf(base ?? new Map(), ourText, theirText);
  const conflict = (key: string, reason: Conflict['reason']): Conflict => ({
    reason,
    key,
    ours: ours.at.get(key),
    theirs: theirs.at.get(key),
  });
  const changed = [...new Set([...theirs.changed, ...ours.changed])];
  const conflicts = (base && !theirs.changed.length ? [] : changed).flatMap((key) => {
    const reason = base ? obstacle(key, ours, theirs) : 'doubt';
    return reason ? conflict(key, reason) : [];
  });
  if (conflicts.length) return { conflicts };
  const displaced = firstDisplaced(ours, theirs);
  if (displaced !== undefined) return { conflicts: [conflict(displaced, 'doubt')] };
  const text = patched(theirs, ours, ours.changed);
  return text === null ? { conflicts: changed.map((key) => conflict(key, 'doubt')) } : { text };
}

/** Our text with each edit of theirs to a section that we left alone, and the keys of all that they changed. */
export function rebaseSpec(
  base: BaseSections | null,
  ourText: string,
  theirText: string,
): { text: string; theirKeys: string[] } {
  const [ours, theirs] = sidesOf(base ?? new Map(), ourText, theirText);
  const isAmbiguous = (key: string): boolean => [ours, theirs].some(({ at }) => at.get(key)?.isAmbiguous);
  const taken = theirs.changed.filter((key) => !ours.changed.includes(key) && !isAmbiguous(key));
  // Also what the two sides agree on, which a later edit of ours could still drop.
  const theirKeys = [...new Set([...theirs.at.keys(), ...(base?.keys() ?? [])])].filter(
    (key) => theirs.at.get(key)?.hash !== base?.get(key),
  );
  return { text: patched(ours, theirs, taken) ?? ourText, theirKeys };
}

function obstacle(key: string, ours: Side, theirs: Side): Conflict['reason'] | null {
  const [side, other] = ours.changed.includes(key) ? [ours, theirs] : [theirs, ours];
  const section = side.at.get(key);
  if (!section) return 'removed';
  if (other.changed.includes(key)) return 'same';
  if (section.isAmbiguous || other.at.get(key)?.isAmbiguous) return 'doubt';
  if (section.isShared || [section, other.at.get(key)].some((each) => SHARED_WORDING.test(each?.text ?? '')))
    return 'shared';
  const isLinked = (each: Section): boolean =>
    each.key !== key &&
    ((each.id !== null && mentions(section, each)) || (section.id !== null && mentions(each, section)));
  const isNear = (each: Section): boolean =>
    other.changed.includes(each.key) &&
    (each.parent === key || section.parent === each.key || mentions(section, each) || mentions(each, section));
  return side.sections.some(isLinked) || other.sections.some((each) => isLinked(each) || isNear(each))
    ? 'linked'
    : null;
}

function mentions(section: Section, { id, title }: Section): boolean {
  const name = id ?? title;
  if (!name || !section.text.includes(name)) return false;
  const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`(?<!\\w[.-]?)${literal}(?![.-]?\\w)`).test(section.level ? bodyOf(section) : section.text);
}

/** The base's order is not recorded, so when the sides disagree on where a section stands, nobody knows who moved it. */
function firstDisplaced(ours: Side, theirs: Side): string | undefined {
  const common = theirs.sections.filter(({ key }) => ours.at.has(key));
  return ours.sections
    .filter(({ key }) => theirs.at.has(key))
    .find(({ key, parent }, index) => common[index]?.key !== key || common[index]?.parent !== parent)?.key;
}

const withoutGap = (text: string): string => text.replace(/[\r\n]+$/, '');

/** `into`, with the given sections as `from` has them. Null unless the result reads back as just those sections. */
function patched(into: Side, from: Side, keys: string[]): string | null {
  const result = into.sections.flatMap((section) =>
    keys.includes(section.key) ? (from.at.get(section.key) ?? []) : section,
  );
  let after = 0;
  for (const section of from.sections) {
    const index = result.findIndex(({ key }) => key === section.key);
    if (index >= 0) after = index;
    else if (keys.includes(section.key)) {
      const comesFirst = (next: Section | undefined): boolean =>
        next !== undefined && !from.at.has(next.key) && next.level >= section.level;
      while (comesFirst(result[after + 1])) after++;
      result.splice(++after, 0, section);
    }
  }

  const eol = lineEndOf(into.text);
  const pieces = result.map((section, index) => {
    const next = result[index + 1];
    const place = into.sections.findIndex(({ key }) => key === section.key);
    const was = into.sections[place];
    const keepsGap = was !== undefined && into.sections[place + 1]?.key === next?.key;
    if (keepsGap && was === section) return section.text;
    const text = withoutGap(was === section ? section.text : plainText(section.text).replaceAll('\n', eol));
    const gap = keepsGap ? was.text.slice(withoutGap(was.text).length) : '';
    return text && text + (gap || eol + (next ? eol : ''));
  });
  const text = byteOrderMarkOf(into.text) + pieces.join('').replace(/^\ufeff/, '');
  const outline = (sections: Section[]): string => JSON.stringify(sections.map((s) => [s.key, s.parent, s.hash]));
  return outline(splitSections(text)) === outline(result) ? text : null;
}

/** What our text makes of the given sections of theirs: the lines that it lacks, or null for one that it brings back. */
export function droppedText(
  keys: readonly string[],
  ourText: string,
  theirText: string,
): { key: string; lines: string[] | null }[] {
  const [ours, theirs] = [byKey(splitSections(ourText)), byKey(splitSections(theirText))];
  const linesOf = (section: Section | undefined): string[] =>
    plainText(section?.text ?? '')
      .split('\n')
      .flatMap((line) => line.trim() || []);
  return keys.flatMap((key): ReturnType<typeof droppedText> => {
    if (!theirs.has(key)) return ours.has(key) ? [{ key, lines: null }] : [];
    const kept = new Set(linesOf(ours.get(key)));
    const lines = linesOf(theirs.get(key)).filter((line) => !kept.has(line));
    return lines.length ? [{ key, lines }] : [];
  });
}
