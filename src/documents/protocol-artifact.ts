import type { Finding } from '../engine/finding.ts';
import { boldTitleFindings } from './bold-titles.ts';
import { blockingQuestions, hasContent } from './content-rules.ts';
import { parseMarkdown } from './markdown.ts';
import { findSections } from './sections.ts';

/** What a Markdown artifact lacks. `sections` gives each one's alternative titles. */
export function artifactFindings(path: string, text: string, sections: readonly string[][]): Finding[] {
  const blocks = parseMarkdown(text);
  if (!sections.length && !hasContent(blocks)) return [{ id: 'protocol-artifact-empty', path, line: 1 }];
  const titles = Object.fromEntries(sections.entries());
  const found = findSections(blocks, titles);
  const lacking = sections.flatMap(([section = ''], index): Finding[] => {
    const places = found.get(String(index)) ?? [];
    if (!places.length) return [{ id: 'brief-section-missing', params: { section }, path, line: 1 }];
    return places
      .filter((place) => !hasContent(place.blocks))
      .map(({ heading }) => ({ id: 'brief-section-empty', params: { section }, path, line: heading.line }));
  });
  return [...boldTitleFindings({ path, text }, blocks, titles, found), ...lacking, ...blockingQuestions(path, blocks)];
}
