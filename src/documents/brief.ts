import type { Language } from '../../content/index.ts';
import type { Finding } from '../engine/finding.ts';
import { boldTitleFindings } from './bold-titles.ts';
import { commandsIn } from './commands.ts';
import { blockingQuestions, hasContent, isPlaceholder, unclosedFindings } from './content-rules.ts';
import { COVERAGE, type CoverageRow, readCoverage } from './coverage.ts';
import {
  type Block,
  blocksUnder,
  listItems,
  oneLine,
  parseMarkdown,
  splitAtLines,
  unticked,
  wording,
} from './markdown.ts';
import { findSections, type Section, titleKey } from './sections.ts';
import { pathsIn, type Structure } from './structure.ts';

// Titles in English, then Chinese, then other spellings in use.
const SECTIONS = {
  outcome: ['Outcome', '目标'],
  scope: ['Scope', '范围'],
  nonGoals: ['Non-goals', '非目标'],
  acceptance: ['Acceptance examples', '验收示例'],
  constraints: ['Constraints and invariants', '约束与不变量'],
  decisions: ['Decisions', '决策'],
  questions: ['Open questions', '待解决问题'],
  verification: ['Verification expectations', '验证预期'],
} as const;
const REQUIRED: readonly string[] = ['outcome', 'scope', 'nonGoals', 'acceptance'];
const STRUCTURE = { structure: ['Directory structure', '目录结构'] } as const;
const STRUCTURE_PARTS = {
  created: ['Created', '新建'],
  modified: ['Modified', '修改'],
  deleted: ['Deleted', '删除'],
  notCreated: ['Not created', '明确不建'],
} as const;

const LABEL = /^(?:\[[ xX]\]\s*)?(?:[AＡ](\d+)(?:\s*[:：、)）]\s*|\.(?!\d)\s*|\s+[-–—]\s+|\s+))?/;
const LABELLED = /^A\d+\s*[:：]/;
const EXEMPTION =
  /^(?:no (?:product )?behaviou?r(?:al)? changes?|(?:无|没有)(?:产品)?行为(?:变更|变化))\s*(?:$|[:：,，.。–—-]|because)(.*)$/i;
const STRAY_ITEM = /^\s*(?:A\d+\s*(?:$|[:：.、)）])|[•·●▪–－]\s*\S|-[^\s-])/;
/** Straight after a tag or a line of prose, Markdown may take an item for more of the same. */
const LISTED = /^\s*(?:[-*+]|\d+[.)])\s+\S/;

export interface Example {
  text: string;
  line: number;
}

export interface Brief {
  examples: Example[];
  /** The commands given under Verification expectations. */
  commands: string[];
  /** The claim that behaviour does not change, and its reason. */
  exemption: { reason: string; line: number } | null;
  structure: Structure | undefined;
  coverage: CoverageRow[];
  /** What the brief says, free of formatting. */
  wording: string[];
  findings: Finding[];
}

interface Place {
  path: string;
  title(titles: readonly string[]): string;
}

export function parseBrief(path: string, source: string, language: Language): Brief {
  const blocks = parseMarkdown(source);
  const place: Place = { path, title: (titles) => titles[language === 'en' ? 0 : 1] ?? '' };
  const sections = findSections(blocks, SECTIONS);
  const structure = findSections(blocks, STRUCTURE).get('structure')?.[0];
  const parts = findSections(structure?.blocks ?? [], STRUCTURE_PARTS);
  const acceptance = sections.get('acceptance')?.[0];
  const examples = readExamples(path, acceptance);
  const coverage = readCoverage(path, blocks);
  const pathsUnder = (...keys: (keyof typeof STRUCTURE_PARTS)[]): string[] =>
    pathsIn(keys.flatMap((key) => parts.get(key)?.[0]?.blocks ?? []));

  const known = new Map<string, Section[]>([...sections, ...parts, ...findSections(blocks, COVERAGE)]);
  if (structure) known.set('structure', [structure]);
  const titles = { ...SECTIONS, ...COVERAGE, ...STRUCTURE, ...STRUCTURE_PARTS };
  const findings = [
    ...boldTitleFindings({ path, text: source }, blocks, titles, known),
    ...sectionFindings(place, sections),
    ...structureFindings(place, sections.get('scope')?.[0], structure, parts),
    ...examples.findings,
    ...coverage.findings,
    ...blockingQuestions(path, blocks),
    ...unclosedFindings(path, blocks),
  ];
  // A known heading says the same in either language and at any level.
  const keys = new Map<Block, string>(structure ? [[structure.heading, 'structure']] : []);
  for (const [key, found] of [...sections, ...parts]) for (const { heading } of found) keys.set(heading, key);
  for (const { heading } of known.get('coverage') ?? []) {
    const title = COVERAGE.coverage.find((each) => titleKey(each) === titleKey(oneLine([heading])));
    if (title) keys.set(heading, title);
  }
  // Ticking an example off does not change it.
  for (const block of acceptance?.blocks ?? []) if (block.item !== null) keys.set(block, unticked(wording(block)));
  return {
    examples: examples.examples,
    commands: (sections.get('verification') ?? []).flatMap((section) => section.blocks.flatMap(commandsIn)),
    exemption: findExemption(blocks),
    structure: structure && {
      planned: pathsUnder('created', 'modified', 'deleted'),
      notCreated: pathsUnder('notCreated'),
    },
    coverage: coverage.rows,
    wording: blocks.map((block) => keys.get(block) ?? wording(block)),
    findings: findings.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
  };
}

function sectionFindings({ path, title }: Place, sections: Map<string, Section[]>): Finding[] {
  return Object.entries(SECTIONS).flatMap(([key, titles]): Finding[] => {
    const [section, duplicate] = sections.get(key) ?? [];
    const params = { section: title(titles) };
    const required = REQUIRED.includes(key);
    if (!section) return required ? [{ id: 'brief-section-missing', params, path, line: 1 }] : [];
    if (duplicate && required) return [{ id: 'brief-section-duplicate', params, path, line: duplicate.heading.line }];
    if (hasContent(section.blocks)) return [];
    return [
      { id: required ? 'brief-section-empty' : 'brief-optional-empty', params, path, line: section.heading.line },
    ];
  });
}

function structureFindings(
  { path, title }: Place,
  scope: Section | undefined,
  structure: Section | undefined,
  parts: Map<string, Section[]>,
): Finding[] {
  if (!structure) return [{ id: 'brief-structure-missing', path, line: scope?.heading.line ?? 1 }];
  return Object.entries(STRUCTURE_PARTS).flatMap(([key, titles]): Finding[] => {
    const part = parts.get(key)?.[0];
    const params = { section: title(titles) };
    if (!part) return [{ id: 'brief-structure-part-missing', params, path, line: structure.heading.line }];
    return hasContent(part.blocks) ? [] : [{ id: 'brief-structure-empty', params, path, line: part.heading.line }];
  });
}

function readExamples(path: string, section: Section | undefined): Pick<Brief, 'examples' | 'findings'> {
  const findings: Finding[] = [];
  const examples = listItems(splitAtLines(section?.blocks ?? [], LABELLED)).map((item, index) => {
    const line = item[0]?.item ?? 1;
    const whole = oneLine(item);
    const [prefix = '', label] = whole.match(LABEL) ?? [];
    const ownLabel = label === undefined || Number(label) === index + 1;
    // "A4 paper is the default" begins with no label; "A4: …" in second place would misdirect every reference.
    if (!ownLabel && /\D$/.test(prefix.trimEnd())) {
      findings.push({ id: 'acceptance-label', params: { label: `A${label}`, id: `A${index + 1}` }, path, line });
    }
    const text = ownLabel ? whole.slice(prefix.length) : whole;
    if (isPlaceholder(text)) findings.push({ id: 'acceptance-placeholder', path, line });
    return { text, line };
  });
  if (!section || !hasContent(section.blocks)) return { examples, findings: [] };
  // Beside a list, only what is plainly meant as an item is a mistake: prose may introduce one, and a table illustrate it.
  const stray = section.blocks.find(
    ({ kind, item, lines }) =>
      kind !== 'code' &&
      kind !== 'heading' &&
      item === null &&
      lines.some((text) => STRAY_ITEM.test(text) || (kind !== 'cell' && LISTED.test(text))),
  );
  if (stray || !examples.length)
    findings.push({ id: 'acceptance-not-a-list', path, line: (stray ?? section.heading).line });
  return { examples, findings };
}

function findExemption(blocks: readonly Block[]): Brief['exemption'] {
  for (const [index, block] of blocks.entries()) {
    if (block.kind === 'code') continue;
    for (const [offset, text] of block.lines.entries()) {
      const rest = text.trim().match(EXEMPTION)?.[1];
      if (rest === undefined) continue;
      const below = block.kind === 'heading' ? blocksUnder(blocks, index) : [{ lines: block.lines.slice(offset + 1) }];
      return { reason: oneLine([{ lines: [rest] }, ...below]), line: block.line + offset };
    }
  }
  return null;
}
