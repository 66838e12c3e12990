import { literalPattern } from './literal-pattern.ts';
import { bodyOf, type Section } from './spec-sections.ts';

/** An id is named by a word that is just that id, and no longer one. */
const WORD = /\w+(?:[.-]\w+)*/g;

const prose = (section: Section): string => (section.level ? bodyOf(section) : section.text);
const wordsOf = (section: Section): string[] => prose(section).match(WORD) ?? [];

/** A test of whether a section names the id of another of these, or has its own named by one. */
export function linksById(sections: readonly Section[]): (section: Section) => boolean {
  const bearers = new Map<string, Set<string>>();
  const namers = new Map<string, Set<string>>();
  const note = (index: typeof namers, id: string, key: string) => index.set(id, (index.get(id) ?? new Set()).add(key));
  for (const { id, key } of sections) if (id !== null) note(bearers, id, key);
  for (const section of bearers.size ? sections : [])
    for (const word of wordsOf(section)) if (bearers.has(word)) note(namers, word, section.key);
  return (section) => {
    const hasOther = (keys = new Set<string>()): boolean => keys.size > Number(keys.has(section.key));
    return hasOther(namers.get(section.id ?? '')) || wordsOf(section).some((word) => hasOther(bearers.get(word)));
  };
}

/** Whether a section names one that has no id, by its title. */
export function namesTitle(section: Section, { id, title }: Section): boolean {
  if (id !== null || !title || !section.text.includes(title)) return false;
  return new RegExp(`(?<!\\w[.-]?)${literalPattern(title)}(?![.-]?\\w)`).test(prose(section));
}
