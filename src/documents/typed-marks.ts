import { plainText } from './line-ends.ts';

// Word processors and Chinese input methods have their own marks for lists, headings and tables. To Markdown such a line
// only continues the one above it, so two items would be read as one.

const NUMBER = String.raw`(?:\d{1,2}|[一二三四五六七八九十]{1,3})`;
/** What can only open a list item, with the space after it. */
export const ITEM_MARK = String.raw`(?:(?:[-*+－＊]|\d{1,9}[.)])\s+|(?:[•●▪◦○■①-⑳]|[(（]${NUMBER}[)）]|${NUMBER}(?:[、）]|．(?!\d))(?!\s*${NUMBER}[、,，]))\s*)`;
const ITEM = new RegExp(String.raw`^(?:${ITEM_MARK}|(?:[-－]|\d{1,3}[.)])(?=[[\u4e00-\u9fff]|[A-Z]\w)|[–—·]\s+)(?=\S)`);
const IN_MARKDOWN = /^(?:[-*+]|\d{1,9}[.)])[ \t]/;
const FIRST_ITEM = /^(?:[●▪◦○■①]|[(（]?[1一][.)）、．])/;
const UNSPACED = /^[-－](?=[\p{L}`])/u;
const HEADING = /^(#{1,6})[ \t\u3000]+/;
/** After one `#`, only a few words with no stop are a title. "#General is the default." names a channel. */
const UNSPACED_HEADING =
  /^(#{2,6}(?=[\p{L}\p{N}]))|^(#)(?=(?:[A-Z][a-z][\w-]*(?: [\w-]+){0,2}|[\u4e00-\u9fff]{1,8})\s*$)/u;
const FENCE = /^((?:[-*+>]|\d{1,9}[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})(.*)/;
const ROW = /^\s*[|｜].*[|｜]\s*$/;
const UNDER_HEADER = /^[\s|｜:]*-[\s|｜:-]*$/;

/** The source with Markdown's own marks in place of those. Every line keeps its number, and code its text. */
export function withMarkdownMarks(source: string): string {
  const lines = plainText(source).replaceAll('\u00a0', ' ').split('\n');
  /** The indents of the items that are open, outermost first. */
  let indents: number[] = [];
  let fence: Fence | null = null;
  /** `shift` is what a list that is indented as a whole is moved by, since it would be code. */
  let [shift, codeIndent, isAfterBreak, isAfterHeading] = [0, Infinity, true, true];
  const unshifted = (line: string): string =>
    shift ? line.replace(/^\t/, '    ').replace(new RegExp(`^ {0,${shift}}`), '') : line;

  const marked = (line: string, index: number): string => {
    const [, space = '', text = ''] = line.match(/^([ \t\u3000\u200b\ufeff]*)(.*)/s) ?? [];
    const indent = widthOf(space);
    if (fence) {
      if (closes(fence, fenceAt(text, indent))) fence = null;
      return unshifted(line);
    }
    const [wasAfterBreak, wasAfterHeading] = [isAfterBreak, isAfterHeading];
    isAfterBreak = !text;
    // A blank line would end the table, and leave the rows after it as prose.
    if (!text) return splitsTable(lines, index) ? '||' : '';
    isAfterHeading = false;
    const last = indents.at(-1);
    if (indent < codeIndent) codeIndent = wasAfterBreak && !wasAfterHeading ? (last ?? -2) + 6 : Infinity;
    if (indent >= codeIndent) return unshifted(line);
    codeIndent = Infinity;
    fence = fenceAt(text, indent);

    // A wrapped line may begin with a dash, an option or "(30)" too, so a mark counts only where an item may begin.
    const isInLine = indents.includes(indent);
    const mayBeItem =
      isInLine ||
      wasAfterBreak ||
      IN_MARKDOWN.test(text) ||
      text.startsWith('•') ||
      (last === undefined && (FIRST_ITEM.test(text) || /[:：]\**\s*$/.test(lines[index - 1] ?? '')));
    const mark = mayBeItem ? (text.match(ITEM) ?? (isInLine ? text.match(UNSPACED) : null))?.[0] : undefined;
    const isOutside = indent <= (indents[0] ?? 3);
    const heading = isOutside && (wasAfterBreak || text[1] === '#') ? text.replace(UNSPACED_HEADING, '$1$2 ') : text;
    isAfterHeading = isAfterBreak = HEADING.test(heading);
    if (indent < shift || (!mark && indent === shift && (wasAfterBreak || isAfterBreak))) [indents, shift] = [[], 0];
    if (mark && !indents.length && indent > 3) shift = indent;
    if (mark) indents = [...indents.filter((each) => each < indent), indent];

    const lead = ' '.repeat(indent - shift);
    if (mark) return lead + (IN_MARKDOWN.test(text) ? text : `- ${text.slice(mark.length)}`);
    if (lead.length > 3) return shift ? lead + text : line;
    return lead + (text.startsWith('｜') ? text.replaceAll('｜', '|') : heading.replace(HEADING, '$1 '));
  };
  return lines.map(marked).join('\n');
}

interface Fence {
  marks: string;
  column: number;
  /** The quote or list mark before it. */
  within: string;
  isBare: boolean;
}

function fenceAt(text: string, indent: number): Fence | null {
  const [, within = '', marks, rest = ''] = text.match(FENCE) ?? [];
  return marks ? { marks, column: indent + within.length, within: within.trim(), isBare: !rest.trim() } : null;
}

/** One that is quoted, listed or indented within the open fence is part of its text. */
function closes(open: Fence, end: Fence | null): boolean {
  if (!end?.isBare || !end.marks.startsWith(open.marks)) return false;
  return end.column < open.column + 4 && end.within === (open.within === '>' ? '>' : '');
}

/** Full-width spaces indent a Chinese paragraph, which must not turn into code. */
function widthOf(space: string): number {
  let width = 0;
  for (const each of space) width += each === '\t' ? 4 - (width % 4) : each === ' ' ? 1 : 0;
  return width;
}

function splitsTable(lines: readonly string[], blank: number): boolean {
  const [above = '', , below = '', next = ''] = lines.slice(Math.max(0, blank - 1), blank + 3);
  return ROW.test(above) && ROW.test(below) && !(UNDER_HEADER.test(next) && /[|｜]/.test(next));
}
