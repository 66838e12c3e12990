import type { Finding } from '../../engine/finding.ts';
import type { Item } from '../../engine/state.ts';
import { blockingQuestions, hasContent, isPlaceholder, unclosedFindings } from '../content-rules.ts';
import { type Block, oneLine, parseMarkdown, unticked, wording } from '../markdown.ts';
import type { Section } from '../sections.ts';
import { criteriaIn } from './criteria.ts';
import {
  blocksOf,
  boldSectionFindings,
  identityFindings,
  linesOf,
  type Source,
  sectionFindings,
  sectionsOf,
  titled,
  writtenBlocks,
} from './outline.ts';

// CHANGE.md, REQUIREMENT.md and DESIGN.md.

type Titles = Record<string, readonly string[]>;

const CHANGE = { why: ['Why', '为什么做', '为什么', '背景', 'Background', 'Motivation'] };
const CHANGE_MORE = {
  what: ['What', '做什么'],
  excluded: ['Out of scope', '范围排除', 'Exclusions', 'Non-goals', '非目标'],
};
const REQUIREMENT = {
  stories: ['User stories', '用户故事', 'Stories', 'User story'],
  acceptance: ['Acceptance criteria', '验收准则', '验收标准', 'Acceptance', 'AC'],
};
const DESIGN = {
  stack: ['Tech stack', '技术栈选定', '技术栈', 'Stack', 'Technology stack', '技术选型'],
  decisions: ['Decisions', '决策清单', '决策', 'Design decisions', 'Decision list'],
};
const DESIGN_MORE = {
  breaking: ['Breaking changes', '破坏性变更', 'Breaking change'],
  migration: ['Migrations', '数据库迁移', 'Migration', '迁移'],
};

export interface Outline {
  findings: Finding[];
  wording: string[];
  /** What the user is shown of it. */
  shown: Record<string, string[]>;
}

/** A project's template that has none of our names for a section has it where flow-kit's does: they come first, in order. */
function withTemplate(required: Titles, { template }: Source): Titles {
  const headings = parseMarkdown(template ?? '').filter(
    ({ level, lines }) => level === 2 && !/^\d\.\d/.test(lines[0] ?? ''),
  );
  return Object.fromEntries(
    Object.entries(required).map(([key, titles], index) => {
      const own = headings.some(titled(titles)) ? undefined : headings[index];
      return [key, own ? [...titles, oneLine([own])] : titles];
    }),
  );
}

/** Ticking a criterion off does not change it. */
function wordingOf(blocks: Block[], titles: Titles): string[] {
  const criteria = new Set(blocksOf(sectionsOf(blocks, titles).get('acceptance')));
  return blocks.map((block) => (criteria.has(block) ? unticked(wording(block)) : wording(block)));
}

function outline(source: Source, name: string, required: Titles, more: Titles) {
  const blocks = writtenBlocks(source);
  const sections: Map<string, Section[]> = sectionsOf(blocks, { ...withTemplate(required, source), ...more });
  const said = (key: string): string[] =>
    linesOf(blocksOf(sections.get(key)).filter(({ kind }) => kind !== 'heading'))
      .map(({ text }) => text)
      .filter((text) => !isPlaceholder(text));
  const read: Outline = {
    findings: [
      ...identityFindings(source.path, blocks, name),
      ...boldSectionFindings(source, blocks, { ...required, ...more }, sections),
      ...sectionFindings(source.path, sections, required),
      ...blockingQuestions(source.path, blocks),
      ...unclosedFindings(source.path, blocks),
    ],
    // Whole, so that what was confirmed does not depend on a template that another clone may lack.
    wording: wordingOf(source.template ? parseMarkdown(source.text) : blocks, { ...required, ...more }),
    shown: Object.fromEntries(Object.keys({ ...required, ...more }).map((key) => [key, said(key)])),
  };
  return { read, sections, blocks };
}

export function parseChange(source: Source, name: string): Outline & { title: string } {
  const { read, blocks } = outline(source, name, CHANGE, CHANGE_MORE);
  const title = oneLine(blocks.slice(0, 1).filter(({ level }) => level === 1)).replace(/^change\s*[:：·—–-]?\s*/i, '');
  return {
    ...read,
    title: isPlaceholder(title) || title === name ? (read.shown.what?.[0] ?? read.shown.why?.[0] ?? name) : title,
  };
}

export function parseDesign(source: Source, name: string): Outline {
  return outline(source, name, DESIGN, DESIGN_MORE).read;
}

export function parseRequirement(source: Source, name: string): Outline & { items: Item[] } {
  const { read, sections } = outline(source, name, REQUIREMENT, {});
  const { path } = source;
  const blocks = blocksOf(sections.get('acceptance'));
  const items = new Map<string, Item>();
  const criteria = hasContent(blocks) ? criteriaIn(source.text, blocks) : [];
  for (const { number, text, line, isEmpty } of criteria) {
    const id = `AC-${number}`;
    if (isEmpty) read.findings.push({ id: 'acceptance-placeholder', path, line });
    else if (items.has(id)) read.findings.push({ id: 'flow-id-taken', params: { id }, path, line });
    else items.set(id, { id, source: 'REQUIREMENT.md', text, result: 'pending', reason: null });
  }
  return { ...read, items: [...items.values()] };
}
