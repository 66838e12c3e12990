import { BOLD, withBoldHeadings } from '../bold-titles.ts';
import { isPlaceholder } from '../content-rules.ts';
import { type Block, blocksUnder, listItems, oneLine, splitAtLines } from '../markdown.ts';
import { unnumbered } from '../sections.ts';
import { isNothing, linesOf, titled } from './outline.ts';

/** Something that a review found, and what became of it. */
export interface Remark {
  text: string;
  line: number;
  isCritical: boolean;
  disposition: keyof typeof DISPOSITIONS | null;
}

const DISPOSITIONS = {
  escalated: /[[［【]\s*(?:escalated?|已?升级)\s*[\]］】]/i,
  deferred: /[[［【]\s*(?:deferred|defer|转待办)\s*[\]］】]/i,
  fixed: /(?<!(?:\bnot|n't|\byet|\bbe|未|没有?) ?)[[［【]\s*(?:fixed|已修复?)\s*[\]］】]/i,
};
export const LESSONS = ['Lessons', '教训', '经验教训', 'Lessons learned'];
const namesLessons = titled(LESSONS);
const namesList = titled(['Findings', '发现', '详细发现', 'Issues', '问题', '问题清单', '审查发现']);
const namesConclusion = titled(['Conclusion', '结论', '总体结论', 'Verdict', '总结', 'Summary']);

const SEVERITY = 'critical|blocker|major|minor|严重(?!度|程度)|致命|重要|主要|次要|轻微';
const pattern = (source: string): RegExp => new RegExp(source, 'iu');
const SEVERITY_HEADING = pattern(
  `^\\P{L}*(?:${SEVERITY})\\s*(?:issues?|findings?|items?|项|问题|发现)?\\s*(?:[(（].*[)）])?\\P{L}*$`,
);
const RATED = pattern(
  `^(?:🔴|🟡|🟢|[[【(](?:${SEVERITY})[\\]】)]|(?:${SEVERITY})\\s*[:：·|—-]|[FCM]-\\d+\\b)|severity\\s*[:：]`,
);
const OWN_LINE = pattern(`^(?:🔴|🟡|🟢|[[【](?:${SEVERITY})[\\]】]|(?:${SEVERITY}|[FCM]-\\d+)\\s*[:：·])`);
const RATED_ROW = pattern(`(?:^|\\| )(?:🔴|🟡|🟢|(?:🔴|🟡|🟢)? ?(?:${SEVERITY}))(?: \\||$)`);
const TALLY = pattern(
  `^\\P{L}*(?:${SEVERITY})\\s*(?:项|items?|findings?|issues?)?\\s*[:：|]\\s*(?:\\d+(?:$|\\s*[,，(（|;；。项个])|<)`,
);
const CRITICAL = /🔴|(?<!non-)\bcritical\b|\bblocker\b|(?<!不)严重(?!度|程度)|致命/iu;
/** The labels of one finding's own lines, and those of a review's other lines. */
const DETAIL = /^(?:symptom|source|consequence|remedy|生成 ?fix ?任务)\s*[:：]/i;
const CONCLUSION = /^[^:：]{0,20}(?:conclusion|verdict|结论)\s*[:：]/i;
const FIELD = /^(?:change id|reviewer|date|status|next(?: steps?)?|审查[^:：]{0,3}|下一步)\s*[:：]/i;
const FINE = /^\s*(?:✅|ok\b|pass(?:ed)?\b|yes\b|通过|\d+$)/i;
const AGAINST =
  /^\P{L}*(?:❌|blocked|fail|reject|changes requested|needs? (?:fix|work|change)|do not merge|阻塞|需修复|不通过|未通过)/iu;
const BOLD_ITEM = /^[\s>]*(?:[-*+]|\d+[.)])\s+(?:\[[ x]\]\s+)?(?:\*\*|__)/i;

const valueIn = (text: string): string => text.replace(/^[^:：]*[:：]/, '');
const dispositionIn = (text: string): Remark['disposition'] =>
  (Object.keys(DISPOSITIONS) as (keyof typeof DISPOSITIONS)[]).find((key) => DISPOSITIONS[key].test(text)) ?? null;

export const isField = (text: string): boolean => FIELD.test(text) || CONCLUSION.test(text);
export const saysNothing = (text: string): boolean =>
  isPlaceholder(text) || isNothing(text) || isNothing(valueIn(text)) || TALLY.test(text);

const namesSeverity = (title: string): boolean =>
  SEVERITY_HEADING.test(title) || SEVERITY_HEADING.test(unnumbered(title));

/** A line that says only "Findings" or "Critical:" heads what follows it, though it has no `#`. Others have level 0. */
function labelLevel(block: Block): number {
  const [first = ''] = block.lines;
  if (!/^\P{N}{1,30}$/u.test(first)) return 0;
  const heading = { ...block, lines: [first] };
  if (!/[:：]\s*\S/.test(first) && (namesList(heading) || namesLessons(heading))) return BOLD;
  return namesSeverity(first) ? BOLD + 1 : 0;
}

function withLabelAsHeading(block: Block): Block[] {
  const level = block.level === BOLD || (block.kind === 'paragraph' && block.item === null) ? labelLevel(block) : 0;
  if (!level) return [block];
  const [first = '', ...rest] = block.lines;
  return [
    { ...block, kind: 'heading', lines: [first], level },
    ...(rest.length ? [{ ...block, line: block.line + 1, lines: rest }] : []),
  ];
}

/** Straight under a heading for findings, a line in bold that prose follows is the title of one. */
function withBoldTitles(source: string, blocks: Block[]): Block[] {
  const isProse = (block?: Block): boolean => block?.kind === 'paragraph' && block.item === null;
  const leads = new Set<number>();
  let isListed = false;
  for (const [index, block] of blocks.entries()) {
    if (block.level) isListed = namesList(block) || namesSeverity(oneLine([block]));
    else if (isListed && isProse(block) && (block.lines.length > 1 || isProse(blocks[index + 1])))
      leads.add(block.line);
  }
  const isTitle = ({ line, lines: [text = ''] }: Block): boolean =>
    leads.has(line) && !/[:：]$/.test(text) && !saysNothing(text) && !isField(text) && !dispositionIn(text);
  return withBoldHeadings(source, blocks, isTitle, BOLD + 2);
}

/** What the headings above a block make of it. */
interface Context {
  level: number;
  isListed: boolean;
  isRated: boolean;
  isCritical: boolean;
  isConclusion: boolean;
}

/**
 * Whatever stands under a heading for findings, and elsewhere whatever has a severity, a finding's id or a bold lead.
 * A conclusion against the change is one too, and is the user's to overrule.
 */
export function remarksIn(written: Block[], source: string): Remark[] {
  const labelled = withBoldHeadings(source, written, (heading) => labelLevel(heading) > 0);
  const blocks = withBoldTitles(source, splitAtLines(labelled, OWN_LINE).flatMap(withLabelAsHeading));
  const raw = source.split(/\r\n?|\n/);
  const items = new Map(listItems(blocks).map((item) => [item[0]?.line, item]));
  const rows = new Map(linesOf(blocks.filter(({ kind }) => kind === 'cell')).map(({ line, text }) => [line, text]));
  const top: Context = { level: 0, isListed: false, isRated: false, isCritical: false, isConclusion: false };
  const remarks: Remark[] = [];
  let above: Context[] = [];
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index] as Block;
    const { line, kind, level } = block;
    if (level) above = above.filter((each) => each.level < level);
    const context = above.at(-1) ?? top;
    const found = (text: string, disposition = dispositionIn(text)): number =>
      remarks.push({ text, line, disposition, isCritical: context.isCritical || CRITICAL.test(text) });

    if (level) {
      const title = oneLine([block]);
      const isSeverity = namesSeverity(title);
      const isOwn = level > 1 && !isSeverity && !namesList(block) && (context.isListed || RATED.test(title));
      const body = isOwn || namesLessons(block) ? blocksUnder(blocks, index) : [];
      // With several things listed or headed under it, it is a group, and one's disposition is not the others'.
      const listed = listItems(body).filter((item) => !DETAIL.test(oneLine(item)));
      const isGroup =
        body.some((each) => each.level) || (listed.length > 1 && listed.some((item) => dispositionIn(oneLine(item))));
      if (namesLessons(block) || (isOwn && !isGroup)) {
        if (!namesLessons(block) && !isPlaceholder(title) && !isNothing(oneLine(body)))
          found(`${title}: ${oneLine(body)}`);
        index += body.length;
        continue;
      }
      above.push({
        level,
        isListed: context.isListed || isOwn || isSeverity || namesList(block),
        isRated: context.isRated || isSeverity,
        isCritical: (context.isCritical && !isSeverity) || ((isSeverity || isOwn) && CRITICAL.test(title)),
        isConclusion: namesConclusion(block),
      });
      continue;
    }
    const isItem = block.item !== null;
    const text =
      kind === 'cell'
        ? (block.column === 0 && rows.get(line)) || ''
        : oneLine(isItem ? (items.get(line) ?? []) : [block]);
    if (kind === 'code' || saysNothing(text) || DETAIL.test(text)) continue;
    if (CONCLUSION.test(text) ? AGAINST.test(valueIn(text)) : context.isConclusion && AGAINST.test(text)) {
      found(text, dispositionIn(text) ?? 'escalated');
      continue;
    }
    if (CONCLUSION.test(text) || (FIELD.test(text) && !context.isListed)) continue;
    const isBold = BOLD_ITEM.test(raw[line - 1] ?? '') && context.level > 1 && !FINE.test(valueIn(text));
    const isRemark =
      kind === 'cell'
        ? (context.isListed || RATED_ROW.test(text)) && !/^[^|]*(?:\|[\s\d]*)+$/.test(text)
        : RATED.test(text) || isBold || (isItem ? context.isListed : context.isRated);
    if (isRemark) found(text);
  }
  return remarks;
}
