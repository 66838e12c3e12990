import { byteOrderMarkOf, lineEndOf, plainText } from './line-ends.ts';
import { linksById, namesTitle } from './spec-links.ts';
import { byKey, type Section, splitSections } from './spec-sections.ts';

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
  changed: Set<string>;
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
    changed: new Set(differing.filter((key) => side.at.get(key)?.hash !== base.get(key))),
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
  const isLinked = linksById([...ours.sections, ...theirs.sections]);
  const [againstOurs, againstTheirs] = [obstacles(ours, theirs, isLinked), obstacles(theirs, ours, isLinked)];
  const conflicts = (base && !theirs.changed.size ? [] : changed).flatMap((key) => {
    const reason = base ? (ours.changed.has(key) ? againstOurs : againstTheirs)(key) : 'doubt';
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
  const taken = new Set([...theirs.changed].filter((key) => !ours.changed.has(key) && !isAmbiguous(key)));
  // Also what the two sides agree on, which a later edit of ours could still drop.
  const theirKeys = [...new Set([...theirs.at.keys(), ...(base?.keys() ?? [])])].filter(
    (key) => theirs.at.get(key)?.hash !== base?.get(key),
  );
  return { text: patched(ours, theirs, taken) ?? ourText, theirKeys };
}

/** Why an edit of `side`, by its key, cannot stand beside those of `other`. */
function obstacles(
  side: Side,
  other: Side,
  isLinked: (section: Section) => boolean,
): (key: string) => Conflict['reason'] | null {
  const edited = other.sections.filter(({ key }) => other.changed.has(key));
  const parents = new Set(edited.map(({ parent }) => parent));
  const titled = edited.filter(({ id }) => id === null);
  const isNear = (section: Section): boolean =>
    parents.has(section.key) ||
    (other.changed.has(section.parent) && other.at.has(section.parent)) ||
    (section.id === null ? edited : titled).some((each) => namesTitle(section, each) || namesTitle(each, section));
  return (key) => {
    const section = side.at.get(key);
    if (!section) return 'removed';
    if (other.changed.has(key)) return 'same';
    if (section.isAmbiguous || other.at.get(key)?.isAmbiguous) return 'doubt';
    if (section.isShared || [section, other.at.get(key)].some((each) => SHARED_WORDING.test(each?.text ?? '')))
      return 'shared';
    return isLinked(section) || isNear(section) ? 'linked' : null;
  };
}

/** The base's order is not recorded, so when the sides disagree on where a section stands, nobody knows who moved it. */
function firstDisplaced(ours: Side, theirs: Side): string | undefined {
  const common = theirs.sections.filter(({ key }) => ours.at.has(key));
  return ours.sections
    .filter(({ key }) => theirs.at.has(key))
    .find(({ key, parent }, index) => common[index]?.key !== key || common[index]?.parent !== parent)?.key;
}

const withoutGap = (text: string): string => text.replace(/[\r\n]+$/, '');

/** The sections of `into`, with the given ones as `from` has them. A new one follows what it follows there. */
function arranged(into: Side, from: Side, keys: ReadonlySet<string>): Section[] {
  const kept = into.sections.flatMap((section) => (keys.has(section.key) ? (from.at.get(section.key) ?? []) : section));
  const following = new Map(kept.map(({ key }, index) => [key, kept[index + 1]]));
  let after = kept[0]?.key ?? '';
  for (const section of from.sections) {
    if (!following.has(section.key)) {
      if (!keys.has(section.key)) continue;
      let next = following.get(after);
      for (; next && !from.at.has(next.key) && next.level >= section.level; next = following.get(after))
        after = next.key;
      following.set(after, section).set(section.key, next);
    }
    after = section.key;
  }
  const result: Section[] = [];
  for (let section = kept[0]; section; section = following.get(section.key)) result.push(section);
  return result;
}

/** `into`, with the given sections as `from` has them. Null unless the result reads back as just those sections. */
function patched(into: Side, from: Side, keys: ReadonlySet<string>): string | null {
  const result = arranged(into, from, keys);
  const places = new Map(into.sections.map(({ key }, index) => [key, index]));
  const eol = lineEndOf(into.text);
  const pieces = result.map((section, index) => {
    const next = result[index + 1];
    const place = places.get(section.key) ?? -1;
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
