import { literal } from '../../documents/literal.ts';
import { type Block, type Cell, cellOf, type Outline, type Transcript } from './outline.ts';

const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;
const cellText = ({ text, aside }: Cell): string => literal(aside ? `${text} (${aside})` : text);

function blockText(block: Block): string[] {
  if (block.kind === 'text') return [literal(block.text)];
  if (block.kind !== 'table') return [];
  const rows = block.rows.map((cells) => cells.map(cellOf).map(cellText));
  return [[block.columns.map(literal), block.columns.map(() => '---'), ...rows].map(row).join('\n')];
}

/** The fence is longer than any run of backticks in the text, so the text cannot close it. */
function fenced(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${text}\n${fence}`;
}

const transcriptText = ({ title, verdict, figures, blocks, entries }: Transcript): string[] => [
  `#### ${literal(`${title} · ${verdict}`)}`,
  literal(figures),
  ...blocks.flatMap(blockText),
  ...entries.flatMap(({ label, text }) => [literal(label), fenced(text)]),
];

export function markdownOf({ title, lead, sections, runs }: Outline): string {
  const parts = [
    `# ${literal(title)}`,
    ...lead.flatMap(blockText),
    ...sections.flatMap((section) => [`## ${section.title}`, ...section.blocks.flatMap(blockText)]),
    `## ${runs.title}`,
    ...runs.tasks.flatMap(({ name, transcripts }) => [`### ${literal(name)}`, ...transcripts.flatMap(transcriptText)]),
  ];
  return `${parts.join('\n\n')}\n`;
}
