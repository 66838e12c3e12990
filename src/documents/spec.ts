import type { Finding } from '../engine/finding.ts';
import { blockingQuestions, hasContent, unclosedFindings } from './content-rules.ts';
import { readLines } from './lines.ts';
import { type Block, blocksUnder, oneLine, parseMarkdown, wording } from './markdown.ts';
import { unnumbered } from './sections.ts';

const SCENARIO = /^(?:scenario|场景)[\s\d.]*[:：]\s*(.*)$/i;
/** A line that opens in bold, as a heading would be shown. */
const BOLD_SCENARIO = /^ {0,3}(?=\*\*(?:scenario|场景)[ \d.]*(?:\*\*)?[:：])/i;
const REFERENCE = /^\s*(?:acceptance|验收)\s*[:：]\s*`?(A\d+\b.*)$/i;

interface Scenario {
  text: string;
  line: number;
  /** The brief's items that the scenario says it restates. */
  references: { id: string; line: number }[];
}

export interface Spec {
  scenarios: Scenario[];
  headings: string[];
  wording: string[];
  findings: Finding[];
}

export const scenarioTitle = (block: Block): string | undefined =>
  block.kind === 'heading' ? unnumbered(oneLine([block])).match(SCENARIO)?.[1] : undefined;

export function parseSpec(path: string, source: string): Spec {
  const lines = readLines(source).map(({ text, fence }) => (fence ? text : text.replace(BOLD_SCENARIO, '###### ')));
  const blocks = parseMarkdown(lines.join('\n'));
  const findings = [...blockingQuestions(path, blocks), ...unclosedFindings(path, blocks)];
  const scenarios = blocks.flatMap((heading, index): Scenario[] => {
    const title = scenarioTitle(heading);
    if (title === undefined) return [];
    const { body, references } = splitReferences(
      blocksUnder(blocks, index, (next) => scenarioTitle(next) !== undefined),
    );
    if (!references.length && !hasContent(body)) findings.push({ id: 'scenario-empty', path, line: heading.line });
    return [{ text: oneLine([{ lines: [title] }, ...body]), line: heading.line, references }];
  });
  if (!hasContent(blocks.filter(({ kind }) => kind !== 'code'))) findings.unshift({ id: 'spec-empty', path, line: 1 });
  const headings = blocks.flatMap((block) => (block.kind === 'heading' ? oneLine([block]) : []));
  return { scenarios, headings, wording: blocks.map(wording), findings };
}

function splitReferences(blocks: Block[]): { body: Block[]; references: Scenario['references'] } {
  const references: Scenario['references'] = [];
  const body = blocks.map((block) => ({
    ...block,
    lines: block.lines.filter((text, offset) => {
      const ids = (block.kind === 'paragraph' && text.match(REFERENCE)?.[1]?.match(/\bA\d+\b/gi)) || [];
      references.push(...ids.map((id) => ({ id: id.toUpperCase(), line: block.line + offset })));
      return !ids.length;
    }),
  }));
  return { body, references };
}
