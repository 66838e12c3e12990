import { plainText } from './line-ends.ts';

// Word processors and Chinese input methods have their own marks for lists, headings and tables. To Markdown such a line
// only continues the one above it, so two items would be read as one.

const NUMBER = String.raw`(?:\d{1,3}|[一二三四五六七八九十]{1,3})`;
/** What can only open a list item, with the space after it. */
export const ITEM_MARK = String.raw`(?:(?:[-*+－＊]|\d{1,9}[.)])\s+|(?:[•●▪◦○■①-⑳]|[(（]${NUMBER}[)）]|${NUMBER}[、．）](?!\s*${NUMBER}[、,，]))\s*)`;
const ITEM = new RegExp(String.raw`^(?:${ITEM_MARK}|(?:[-－]|\d{1,3}[.)])(?=[[\u4e00-\u9fff]|[A-Z]\w))(?=\S)`);
const IN_MARKDOWN = /^(?:[-*+]|\d{1,9}[.)])[ \t]/;
/** A wrapped line may begin with a dash or an option too, so these count only in line with other items, or to open a list. */
const DASH = /^[–—·]\s+(?=\S)/;
const UNSPACED = /^[-－](?=[\p{L}`])/u;
const HEADING = /^(#{1,6})(?:[ \t\u3000]+|(?<=##)(?=[\p{L}\p{N}])|(?=[A-Z][a-z]|[\u4e00-\u9fff]))/u;
const FENCE = /^(?:(?:[-*+>]|\d{1,9}[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})(.*)/;
const ROW = /^\s*[|｜]/;
const UNDER_HEADER = /^[\s|｜:]*-[\s|｜:-]*$/;

/** The source with Markdown's own marks in place of those. Every line keeps its number, and fenced code its text. */
export function withMarkdownMarks(source: string): string {
  const lines = plainText(source).replaceAll('\u00a0', ' ').split('\n');
  /** The indents of the items of the list that is open. */
  const indents = new Set<number>();
  let [fence, shift, isAfterBreak] = ['', 0, true];
  const marked = (line: string, index: number): string => {
    const [, space = '', text = ''] = line.match(/^([ \t\u3000\u200b\ufeff]*)(.*)/s) ?? [];
    const [, marks = '', rest = ''] = text.match(FENCE) ?? [];
    if (fence) {
      if (marks.startsWith(fence) && !rest.trim()) fence = '';
      return shift ? line.replace(/^\t/, '    ').replace(new RegExp(`^ {0,${shift}}`), '') : line;
    }
    const wasAfterBreak = isAfterBreak;
    isAfterBreak = !text || HEADING.test(text);
    // A blank line would end the table, and leave the rows after it as prose.
    if (!text) return splitsTable(lines, index) ? '||' : '';
    fence = marks;

    const indent = widthOf(space);
    const isInLine = indents.has(indent);
    const mark =
      text.match(ITEM)?.[0] ??
      (isInLine || wasAfterBreak ? text.match(DASH)?.[0] : undefined) ??
      (isInLine ? text.match(UNSPACED)?.[0] : undefined);
    if (indent < shift || (!mark && indent === shift && (wasAfterBreak || isAfterBreak))) {
      indents.clear();
      shift = 0;
    }
    // A list that is indented as a whole would be code.
    if (mark && !indents.size && indent > 3) shift = indent;
    if (mark) indents.add(indent);
    const lead = ' '.repeat(indent - shift);
    if (mark) return lead + (IN_MARKDOWN.test(text) ? text : `- ${text.slice(mark.length)}`);
    if (lead.length > 3) return shift ? lead + text : line;
    return lead + (text.startsWith('｜') ? text.replaceAll('｜', '|') : text.replace(HEADING, '$1 '));
  };
  return lines.map(marked).join('\n');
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
