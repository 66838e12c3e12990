import { sha256, textHash } from '../engine/digest.ts';
import { plainText } from './line-ends.ts';
import type { BaseSections } from './merge-spec.ts';
import { type Section, splitSections } from './spec-sections.ts';

/** All that is kept of the canonical spec that a target spec was written from. */
export interface SpecBase {
  hash: string;
  sections: BaseSections;
  /** As delta.yaml has them: the hash of each requirement by id, and that of all other text, if there is any. */
  requirements: ReadonlyMap<string, string>;
  legacy: string | undefined;
}

function legacyHash(sections: readonly Section[]): string | undefined {
  const lines = sections.flatMap(({ id, text }) => (id === null ? plainText(text).split('\n') : []));
  const text = lines.filter((line) => line.trim()).join('\n');
  return text ? sha256(text.trim()) : undefined;
}

export function specBaseOf(text: string): SpecBase {
  const sections = splitSections(text);
  return {
    hash: textHash(text),
    sections: new Map(sections.map(({ key, hash }) => [key, hash])),
    requirements: new Map(sections.flatMap((each) => (each.id ? [[each.id, sha256(plainText(each.text))]] : []))),
    legacy: legacyHash(sections),
  };
}

/** The base that a delta describes, told from the versions at hand. Null when none has its text outside requirements. */
export function inferredBase(known: Omit<SpecBase, 'sections'>, versions: string[]): SpecBase | null {
  const split = versions.map(splitSections);
  const outside = split.find((sections) => legacyHash(sections) === known.legacy)?.filter(({ id }) => id === null);
  if (!outside) return null;
  // Adding a requirement changes the blank lines after its neighbour.
  const hashes = new Map(
    split.flat().flatMap(({ text, hash }) => {
      const bare = plainText(text).replace(/\n+$/, '');
      return ['', '\n', '\n\n'].map((end) => [sha256(bare + end), hash] as const);
    }),
  );
  const sections = new Map(outside.map(({ key, hash }) => [key, hash]));
  for (const [id, hash] of known.requirements) sections.set(id, hashes.get(hash) ?? hash);
  return { ...known, sections };
}
