import { type Block, oneLine } from './markdown.ts';

const RUN = /^(?:\[[ x]\]\s*)?(?:run\b|运行|执行)/i;
/** A code span that opens an item, or that follows its label. */
const LEADING_SPAN = /^(?:\[[ xX]\]\s*)?(?:[^`:：]{1,30}[:：]\s*)?`([^`]+)`(.*)$/;
const SHELL_FENCE = /^(?:|sh|bash|zsh|shell|console|powershell|pwsh|cmd|bat)$/i;

/** Whether a code span could be a command line, rather than a file's name, a request or a call. */
export function couldBeCommand(span: string): boolean {
  const isFileName = !/\s|^\.[/\\]/.test(span) && /\.\w+$|\/$/.test(span);
  return !isFileName && !/^(?:[A-Z]+\s|[\w.]+[([{]|[^\w./$(])/.test(span);
}

/** The commands that a fence lists, or that a paragraph tells one to run. */
export function commandsIn(block: Block): string[] {
  if (block.kind === 'code') {
    if (!SHELL_FENCE.test(block.info.trim())) return [];
    const lines = block.lines
      .join('\n')
      .replace(/\s*\\\n\s*/g, ' ')
      .split('\n');
    const prompted = lines.filter((line) => line.startsWith('$ ')).map((line) => line.slice(2));
    return (prompted.length ? prompted : lines).map((line) => line.trim()).filter((line) => /^[^#]/.test(line));
  }
  const text = block.kind === 'paragraph' ? oneLine([block]) : '';
  if (RUN.test(text)) {
    // The first span is what "Run" names. A later lone word is more likely a name.
    const spans = [...text.matchAll(/`([^`]+)`/g)].map(([, span = '']) => span.trim());
    return spans.filter((span, index) => couldBeCommand(span) && (index === 0 || span.includes(' ')));
  }
  const [, span = '', rest = ''] = text.match(LEADING_SPAN) ?? [];
  const isLoneName = !/\s|^\.[/\\]/.test(span.trim()) && /[\p{L}\p{N}]/u.test(rest);
  return span && !isLoneName && couldBeCommand(span.trim()) ? [span.trim()] : [];
}
