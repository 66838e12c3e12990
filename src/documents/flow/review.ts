import type { Finding } from '../../engine/finding.ts';
import { hasContent, isPlaceholder } from '../content-rules.ts';
import { type Block, blocksUnder, listItems, oneLine, parseMarkdown } from '../markdown.ts';
import { blocksOf, identityFindings, linesOf, type Source, sectionsOf, titled, writtenBlocks } from './outline.ts';
import { NOTHING } from './planning.ts';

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
  fixed: /[[［【]\s*(?:fixed|已修复?)\s*[\]］】]/i,
};
const CRITICAL = ['Critical', '严重', '致命', 'Blocker', '🔴 Critical'];
const SEVERITIES = [...CRITICAL, 'Major', 'Minor', '重要', '次要', '主要', '轻微'];
const LISTS = ['Findings', '发现', '详细发现', 'Issues', '问题', '问题清单', '审查发现'];
const LESSONS = ['Lessons', '教训', '经验教训', 'Lessons learned'];
const [namesCritical, namesSeverity, namesList, namesLessons] = [
  titled(CRITICAL),
  titled(SEVERITIES),
  titled(LISTS),
  titled(LESSONS),
];
const SEVERITY = 'critical|blocker|major|minor|严重|致命|重要|次要|轻微';
const RATED = new RegExp(
  `^(?:🔴|🟡|🟢|[[【(](?:${SEVERITY})[\\]】)]|(?:${SEVERITY})\\s*[:：·|—-]|[FCM]-\\d+\\b)`,
  'iu',
);
const RATED_ROW = new RegExp(`(?:^|\\| )(?:🔴|🟡|🟢|(?:🔴|🟡|🟢)? ?(?:${SEVERITY}))(?: \\||$)`, 'iu');
const TALLY = new RegExp(
  `^\\W*(?:${SEVERITY})\\s*(?:项|items?|findings?|issues?)?\\s*[:：|]\\s*(?:\\d+(?:$|\\s*[,，(（|;；。项个])|<)`,
  'iu',
);
const IS_CRITICAL = /^[^:：]{0,40}(?:🔴|\bcritical\b|\bblocker\b|严重|致命)|\| (?:🔴|critical|严重)/iu;
/** Labels that open a line in bold without being a finding. */
const FIELD =
  /^(?:symptom|source|consequence|remedy|change id|reviewer|date|status|next(?: steps?)?|[^:：]{0,20}(?:conclusion|verdict|结论)|审查[^:：]{0,3}|下一步|生成 ?fix ?任务)\s*[:：]/i;
const FINE = /^\s*(?:✅|ok\b|pass(?:ed)?\b|yes\b|通过|\d+$)/i;
const BOLD_ITEM = /^[\s>]*(?:[-*+]|\d+[.)])\s+(?:\[[ x]\]\s+)?(?:\*\*|__)/i;

function remarkOf(text: string, line: number, under: Block[]): Remark {
  const [disposition = null] = (Object.keys(DISPOSITIONS) as (keyof typeof DISPOSITIONS)[]).filter((key) =>
    DISPOSITIONS[key].test(text),
  );
  const isCritical = IS_CRITICAL.test(text) || under.some(namesCritical);
  return { text, line, isCritical, disposition };
}

function saysNothing(text: string): boolean {
  const value = text.replace(/^[^:：]*[:：]/, '');
  const isBare = (said: string): boolean => NOTHING.test(said) && said.length < 60;
  return isPlaceholder(text) || isBare(text) || isBare(value) || TALLY.test(text) || FIELD.test(text);
}

/** Whatever stands under a heading for findings, and elsewhere whatever has a severity, a finding's id or a bold lead. */
function remarksIn(blocks: Block[], source: string): Remark[] {
  const raw = source.split(/\r\n?|\n/);
  const items = new Map(listItems(blocks).map((item) => [item[0]?.line, item]));
  const rows = new Map(linesOf(blocks.filter(({ kind }) => kind === 'cell')).map(({ line, text }) => [line, text]));
  const remarks: Remark[] = [];
  let under: Block[] = [];
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index] as Block;
    const { line, kind } = block;
    if (kind === 'heading') under = under.filter(({ level }) => level < block.level);
    const isListed = under.some(namesList) || under.some(namesSeverity);
    if (kind === 'heading') {
      const title = oneLine([block]);
      const isRemark = !namesList(block) && block.level > 1 && !/^\P{L}*\p{L}+(?: ?[(（]\d+[)）])?$/u.test(title);
      const body =
        namesLessons(block) || (isRemark && (isListed || RATED.test(title))) ? blocksUnder(blocks, index) : null;
      if (!body) under.push(block);
      else index += body.length;
      if (body && !namesLessons(block) && !isPlaceholder(title))
        remarks.push(remarkOf(`${title}: ${oneLine(body)}`, line, under));
      continue;
    }
    const text =
      kind === 'cell'
        ? (block.column === 0 && rows.get(line)) || ''
        : oneLine(block.item === null ? [block] : (items.get(line) ?? []));
    if (kind === 'code' || saysNothing(text)) continue;
    const isBold =
      BOLD_ITEM.test(raw[line - 1] ?? '') &&
      under.some(({ level }) => level > 1) &&
      !FINE.test(text.replace(/^[^:：]*[:：]/, ''));
    const isSevere = under.some(namesSeverity);
    const isRemark =
      kind === 'cell'
        ? (isListed || RATED_ROW.test(text)) && !/^[^|]*(?:\|[\s\d]*)+$/.test(text)
        : RATED.test(text) || isBold || (block.item === null ? isSevere : isListed);
    if (isRemark) remarks.push(remarkOf(text, line, under));
  }
  return remarks;
}

/** A tool's output that was pasted into a fence is restated in the list, so only what outnumbers the list is missing. */
function pastedRemarks(blocks: Block[], listed: Remark[]): Remark[] {
  const pasted = blocks
    .filter(({ kind, info }) => kind === 'code' && /^(?:markdown|md)$/i.test(info))
    .flatMap(({ lines, line }) =>
      remarksIn(parseMarkdown(lines.join('\n')), lines.join('\n')).map((each) => ({ ...each, line: each.line + line })),
    );
  return [true, false].flatMap((severity) => {
    const alike = (remarks: Remark[]): Remark[] => remarks.filter(({ isCritical }) => isCritical === severity);
    const open = alike(pasted).filter(({ disposition }) => !disposition);
    return [...alike(pasted).filter(({ disposition }) => disposition), ...open.slice(alike(listed).length)];
  });
}

export function parseReview(
  source: Source,
  name: string,
): { findings: Finding[]; remarks: Remark[]; lessons: string[] } {
  const { path, text } = source;
  const blocks = writtenBlocks(source);
  const listed = remarksIn(blocks, text);
  const remarks = [...listed, ...pastedRemarks(blocks, listed)];
  const findings = identityFindings(path, blocks, name);
  const said = blocks.filter((block) => !saysNothing(oneLine([block])));
  if (!hasContent(said)) findings.push({ id: 'flow-review-empty', path, line: 1 });
  for (const { text, line, disposition } of remarks)
    if (!disposition) findings.push({ id: 'flow-undisposed', params: { text: text.slice(0, 60) }, path, line });
  const lessons = listItems(blocksOf(sectionsOf(blocks, { lessons: LESSONS }).get('lessons')))
    .map(oneLine)
    .filter((lesson) => !saysNothing(lesson));
  return { findings, remarks, lessons };
}
