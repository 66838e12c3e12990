import { literal } from '../../documents/literal.ts';
import { type Block, type Cell, cellOf, type Outline, type Transcript } from './outline.ts';

/** A check is often named by a glob or a path, whose stars and underscores must not turn into emphasis. */
const inline = (text: string): string =>
  literal(text).replace(/`[^`]+`|\\.|[*_~&]/g, (found) => (found.length > 1 ? found : `\\${found}`));

const row = (cells: string[]): string => `| ${cells.join(' | ')} |`;
const cellText = ({ text, aside }: Cell): string => inline(aside ? `${text} (${aside})` : text);

function blockText(block: Block): string[] {
  if (block.kind === 'text') return [inline(block.text)];
  if (block.kind !== 'table') return [];
  const rows = block.rows.map((cells) => cells.map(cellOf).map(cellText));
  return [[block.columns.map(inline), block.columns.map(() => '---'), ...rows].map(row).join('\n')];
}

/** The fence is longer than any run of backticks in the text, so the text cannot close it. */
function fenced(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}text\n${text}\n${fence}`;
}

const transcriptText = ({ title, verdict, figures, blocks, entries }: Transcript): string[] => [
  `#### ${inline(`${title} · ${verdict}`)}`,
  inline(figures),
  ...blocks.flatMap(blockText),
  ...entries.flatMap(({ label, text }) => [inline(label), fenced(text)]),
];

export function markdownOf({ title, lead, sections, runs }: Outline): string {
  const parts = [
    `# ${inline(title)}`,
    ...lead.flatMap(blockText),
    ...sections.flatMap((section) => [`## ${section.title}`, ...section.blocks.flatMap(blockText)]),
    `## ${runs.title}`,
    ...runs.tasks.flatMap(({ name, transcripts }) => [`### ${inline(name)}`, ...transcripts.flatMap(transcriptText)]),
  ];
  return `${parts.join('\n\n')}\n`;
}
