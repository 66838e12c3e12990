import markdownIt, { type Token } from 'markdown-it';
import { withMarkdownMarks } from './typed-marks.ts';

/** One leaf of a Markdown document, with its presentation removed. */
export interface Block {
  kind: 'heading' | 'paragraph' | 'cell' | 'code' | 'html';
  line: number;
  /** The text, a source line an entry. Code spans keep their backticks; emphasis and comments are gone. */
  lines: string[];
  /** A heading's level, else 0. */
  level: number;
  /** The line of the top-level list item that holds the block, if any. */
  item: number | null;
  /** A fence's language. */
  info: string;
  /** For a cell, its column from 0, and the line of its table. */
  column: number;
  table: number;
  /** A fence or a comment that lacks its end, and has swallowed what follows it. */
  isUnclosed: boolean;
}

/** Made on first use, since that loads its bundle. */
let parser: ReturnType<typeof markdownIt> | undefined;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const WIDE = '\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef';
const SPACE_BY_WIDE = new RegExp(`(?<=[${WIDE}]) | (?=[${WIDE}])`, 'g');
const WIDE_WRAP = new RegExp(`(?<=[${WIDE}])\n(?=[${WIDE}])`, 'g');

export function parseMarkdown(source: string): Block[] {
  const blocks: Block[] = [];
  const items: number[] = [];
  let opener: Token | undefined;
  let line = 1;
  let table = 0;
  let column = 0;
  parser ??= markdownIt({ html: true });
  for (const token of parser.parse(withMarkdownMarks(source).normalize('NFC'), {})) {
    if (token.map) line = token.map[0] + 1;
    const add = (kind: Block['kind'], text: string, level = 0): void => {
      const lines = text.split('\n').map((each) => each.trimEnd());
      const [item = null, { info }] = [items[0], token];
      const isUnclosed = item === null && lacksEnd(token);
      if (text.trim() || level || isUnclosed)
        blocks.push({ kind, line, lines, level, item, info, column, table, isUnclosed });
    };
    if (token.type === 'list_item_open') items.push(line);
    else if (token.type === 'list_item_close') items.pop();
    else if (token.type === 'table_open') table = line;
    else if (token.type === 'th_close' || token.type === 'td_close') column++;
    else if (token.type === 'tr_close') column = 0;
    else if (token.type === 'fence' || token.type === 'code_block') add('code', token.content.trimEnd());
    else if (token.type === 'html_block') add('html', token.content.replace(COMMENT, '').trim());
    else if (token.type !== 'inline') opener = token;
    else if (opener?.type === 'heading_open') add('heading', plain(token), Number(opener.tag.slice(1)));
    else add(opener?.type === 'paragraph_open' ? 'paragraph' : 'cell', plain(token));
  }
  return blocks;
}

/** A fence that meets another's opening has taken that one's end for its own. */
function lacksEnd({ type, map, content, markup, level }: Token): boolean {
  if (type === 'html_block') return /^ *<!--/.test(content) && !content.includes('-->');
  if (type !== 'fence' || !map || level) return false;
  const lines = content.replace(/\n$/, '').split('\n');
  const opensAnother = (text: string): boolean => text.startsWith(markup) && /^\w+\s*$/.test(text.slice(markup.length));
  return content !== '' && (map[1] - map[0] < lines.length + 2 || lines.some(opensAnother));
}

function plain(inline: Token): string {
  let text = '';
  // A link's words are gathered apart, since looking into a long text that is still growing copies it.
  let link = { href: '', before: '' };
  for (const token of inline.children ?? []) {
    if (token.type === 'code_inline') text += `\`${token.content}\``;
    else if (token.type.endsWith('break')) text += '\n';
    else if (token.type === 'html_inline') text += token.content.replace(COMMENT, '');
    else if (token.type === 'link_open') [link, text] = [{ href: String(token.attrGet('href')), before: text }, ''];
    else if (token.type === 'link_close') text = link.before + (text === link.href ? text : `${text} (${link.href})`);
    else if (token.type === 'image') text += `${token.content} (${token.attrGet('src')})`;
    // Striking a sentence out changes what it says.
    else text += token.tag === 's' ? '~~' : token.content;
  }
  return text;
}

/** The blocks' text on one line. */
export function oneLine(blocks: readonly Pick<Block, 'lines'>[]): string {
  const joined = blocks.map(({ lines }) => lines.join('\n').replace(WIDE_WRAP, '')).join(' ');
  return joined.replace(/\s+/g, ' ').trim();
}

/** What a block says, however it is wrapped or spaced. Formatters add spaces around Chinese; in code, space counts. */
export function wording(block: Block): string {
  if (block.kind === 'code') return block.lines.join('\n');
  return oneLine([block]).replace(SPACE_BY_WIDE, '');
}

/** A list item's text without the box that a person ticks. */
export const withoutBox = (text: string): string => text.replace(/^\[[ xX]\]\s*/, '');

/** The same text with that box open. */
export const unticked = (text: string): string => text.replace(/^\[[xX]\]/, '[ ]');

/** The blocks under a heading, up to the next heading of its rank or above, or the first that `ends` picks. */
export function blocksUnder(blocks: readonly Block[], index: number, ends?: (heading: Block) => boolean): Block[] {
  const level = blocks[index]?.level ?? 0;
  let end = index + 1;
  for (let next = blocks[end]; next; next = blocks[++end]) {
    if (next.kind === 'heading' && (next.level <= level || ends?.(next))) break;
  }
  return blocks.slice(index + 1, end);
}

/** Markdown joins lines that no blank line or bullet parts. Each that `opens` picks starts a paragraph, or an item, of its own. */
export function splitAtLines(blocks: readonly Block[], opens: RegExp): Block[] {
  return blocks.flatMap((block) => {
    if (block.kind !== 'paragraph') return block;
    const starts = block.lines.flatMap((text, offset) => (!offset || opens.test(text.trimStart()) ? offset : []));
    return starts.map((start, index) => ({
      ...block,
      line: block.line + start,
      lines: block.lines.slice(start, starts[index + 1]),
      item: start && block.item !== null ? block.line + start : block.item,
    }));
  });
}

/** The top-level list items among the blocks, each with its nested blocks. */
export function listItems(blocks: readonly Block[]): Block[][] {
  const items = new Map<number, Block[]>();
  for (const block of blocks) {
    if (block.item !== null && !items.get(block.item)?.push(block)) items.set(block.item, [block]);
  }
  return [...items.values()];
}

/** Each table's rows, the header first. */
export function tablesIn(blocks: readonly Block[]): { line: number; cells: string[] }[][] {
  const tables = new Map<number, Map<number, string[]>>();
  for (const block of blocks.filter(({ kind }) => kind === 'cell')) {
    const rows = tables.get(block.table) ?? new Map<number, string[]>();
    const cells = rows.get(block.line) ?? [];
    cells[block.column] = oneLine([block]);
    tables.set(block.table, rows.set(block.line, cells));
  }
  return [...tables.values()].map((rows) => [...rows].map(([line, cells]) => ({ line, cells })));
}

/** The source without its HTML comments, which are no part of what the user confirmed. Code keeps its own. */
export function withoutComments(source: string, instead = (_comment: string): string => ''): string {
  return source.replace(/((?<!`)`+(?!`)|(?<!~)~{3,}(?!~))[\s\S]*?\1|<!--[\s\S]*?(?:-->|$)/g, (match, fence) =>
    fence || !match.endsWith('-->') ? match : instead(match),
  );
}
