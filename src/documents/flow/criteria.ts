import { BOLD, withBoldHeadings } from '../bold-titles.ts';
import { isPlaceholder } from '../content-rules.ts';
import { type Block, listItems, oneLine, splitAtLines, withoutBox } from '../markdown.ts';
import { unnumbered } from '../sections.ts';
import { linesOf } from './outline.ts';

const LABEL = /^AC[-‑_ ]?(\d+(?:\.\d+)?)(?![\d.]*\d)\s*[·:：.、|—–-]?\s*/i;
/** A wrapped line may begin with a mention of a criterion, which no colon follows. */
const LABELLED = /^AC[-‑_ ]?[\d.]+\s*[·:：]/i;
const FIRST_STEP = /^(?:.{0,40}\b)?(?:given|假设|给定)/i;
const LATER_STEP = /^(?:when|then|and|but|验证方式|verif\w+)\b|^(?:当|那么|则|并且)/i;
const STEP_WORD = /^(?:given|when|then|\S{1,12}[:：])/i;

/** A heading, a list item, a table's row or a paragraph. */
interface Part {
  text: string;
  line: number;
  level: number;
  isProse: boolean;
}

export interface Criterion {
  /** Its own, or else one after all that have theirs. */
  number: string;
  text: string;
  line: number;
  isEmpty: boolean;
}

function partsOf(blocks: Block[]): Part[] {
  const loose = new Map(blocks.flatMap((block) => (block.item === null ? [[block.line, block]] : [])));
  return [
    ...listItems(blocks).map((item) => ({ text: oneLine(item), line: item[0]?.line ?? 1, level: 0, isProse: false })),
    ...linesOf(blocks.filter(({ item }) => item === null)).map((part) => {
      const { level = 0, kind } = loose.get(part.line) ?? {};
      return { ...part, level, isProse: !level && kind !== 'cell' };
    }),
  ].sort((a, b) => a.line - b.line);
}

/** The text without a box, and without a number or an emoji before its label. */
function fromLabel({ text }: Part): string {
  const unboxed = withoutBox(text);
  return LABEL.test(unnumbered(unboxed)) ? unnumbered(unboxed) : unboxed;
}

/** Every part belongs to a criterion, except a heading that only groups labelled ones and prose that introduces them. */
export function criteriaIn(source: string, written: Block[]): Criterion[] {
  // A label in bold is parted from the item above it. It stays prose, since it may be the whole criterion.
  const blocks = withBoldHeadings(source, written, (heading) => LABEL.test(oneLine([heading]))).map(
    (block): Block => (block.level === BOLD ? { ...block, kind: 'paragraph', level: 0 } : block),
  );
  const parts = partsOf(splitAtLines(blocks, LABELLED)).map((part) => ({ ...part, text: fromLabel(part) }));
  const isLabelled = (part: Part | undefined): boolean => part !== undefined && LABEL.test(part.text);
  const isAllProse = parts.every((part) => part.isProse && !isLabelled(part));
  const groups: { lead: Part; body: string[] }[] = [];
  let open: (typeof groups)[number] | undefined;
  parts.forEach((part, index) => {
    const { level = 0, isProse = false, text = '' } = open?.lead ?? {};
    const isWithin = part.level
      ? level > 0 && part.level > level
      : level > 0 || (isProse && !isAllProse) || part.isProse || (LATER_STEP.test(part.text) && FIRST_STEP.test(text));
    if (open && !isLabelled(part) && isWithin && !(isAllProse && !LATER_STEP.test(part.text))) {
      open.body.push(part.text);
      return;
    }
    const next = parts[index + 1];
    const isGrouping = part.level > 0 && (isLabelled(next) || (next?.level ?? 0) > part.level);
    open = !isLabelled(part) && (isGrouping || (part.isProse && !isAllProse)) ? undefined : { lead: part, body: [] };
    if (open) groups.push(open);
  });
  let last = groups.reduce((most, { lead }) => Math.max(most, Math.floor(Number(lead.text.match(LABEL)?.[1] ?? 0))), 0);
  return groups.map(({ lead, body }) => {
    const title = lead.text.replace(LABEL, '');
    return {
      number: lead.text.match(LABEL)?.[1] ?? String(++last),
      text: body.length ? `${title}: ${body.join('; ')}` : title,
      line: lead.line,
      isEmpty: (lead.level ? body : [title, ...body]).every((text) => isPlaceholder(text.replace(STEP_WORD, ''))),
    };
  });
}
