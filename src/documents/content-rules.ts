import type { Finding } from '../engine/finding.ts';
import { type Block, oneLine } from './markdown.ts';

const FILLER =
  /<[^<>]*>|\{\{[^{}]*\}\}|\[[^[\]]*\]|\b(?:todo|tbd|tba|fixme|xxx+|placeholder)\b|待定|待补充|待填写|待完善|占位符?/gi;
const NOTE_TO_SELF = /^(?:todo|tbd|fixme|待定|待补充|待填写)\s*[:：]/i;
const BLOCKING =
  /^\s*(?:\[[ x]\]\s*)?(?:(?:status|state|q\d+|(?:覆盖|读取)?状态)\s*[:：]\s*)?`?[[［【]\s*blocking\s*[\]］】]/i;

/** Whether the text is nothing but template filler. */
export function isPlaceholder(text: string): boolean {
  return NOTE_TO_SELF.test(text.trim()) || !/[\p{L}\p{N}]/u.test(text.replace(FILLER, ''));
}

export function hasContent(blocks: readonly Block[]): boolean {
  return blocks.some((block) => block.kind !== 'heading' && !isPlaceholder(oneLine([block])));
}

/** A finding for each question marked `[blocking]`. A mention in the middle of a sentence is not a mark. */
export function blockingQuestions(path: string, blocks: readonly Block[]): Finding[] {
  return blocks
    .filter(({ kind }) => kind !== 'code')
    .flatMap(({ lines, line }) =>
      lines.flatMap((text, offset): Finding[] =>
        BLOCKING.test(text) ? [{ id: 'brief-blocking-question', path, line: line + offset }] : [],
      ),
    );
}

/** Items and sections after such a block would be lost without a word. */
export function unclosedFindings(path: string, blocks: readonly Block[]): Finding[] {
  return blocks.flatMap(({ isUnclosed, line }): Finding[] => (isUnclosed ? [{ id: 'never-closed', path, line }] : []));
}
