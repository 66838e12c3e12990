import { sha256 } from '../engine/digest.ts';
import { couldBeCommand } from './commands.ts';

export interface Task {
  /** Its number, or else a hash of its text. */
  id: string;
  text: string;
  /** With its further lines. */
  whole: string;
  /** The paths that it may write and the tasks that it waits for, where it says. */
  files?: string[];
  after?: string[];
  line: number;
  done: boolean;
  /** The command that tests the task. Null where the task says it has none, undefined where it says nothing. */
  test: string | null | undefined;
}

// Read by line, not as Markdown: there an unclosed fence or a deep indent would hide open tasks. A fence or comment
// that meets another opening before its end was left unclosed.
const FENCE = /^[ \t]*(`{3,}(?![^\n`]*`)|~{3,}(?!~))[^\n]*\n(?:(?![ \t]*\1)[^\n]*\n)*[ \t]*\1[`~]*[ \t]*$/;
const CODE_SPAN = /(``.+?``|`[^`\n]+`)/;
const COMMENT = /<!--(?:(?!<!--)[\s\S])*?-->/;
const EXAMPLES = new RegExp(`${FENCE.source}|${CODE_SPAN.source}|${COMMENT.source}`, 'gm');
// An open task that is missed counts as done, so a box is taken after a bullet or number of any make, or after none.
const BEFORE_BOX = /[\s\u200b\d>#*+.()（）、．•·●▪◦○■–—－＊①-⑳一二三四五六七八九十-]*/.source;
/** Each gives all that comes before the mark, the mark, and the text. Only a Markdown box may hold any mark. */
const BOXES = [
  /^([\s>]*(?:[-*+]|\d+[.)])\s*\[ *)([^\]\s]) *\](?![([])(.*)/,
  new RegExp(String.raw`^(${BEFORE_BOX}\\?[[［【]\s*)([xX])\s*\\?[\]］】](?![([:])(.*)`),
  new RegExp(String.raw`^(${BEFORE_BOX}\\?[[［【])(\s*)\\?[\]］】](.*)`),
  new RegExp(`^(${BEFORE_BOX})([☐☑☒])(.*)`),
];
const TICK = /[x☑☒]/i;
const NEW_BLOCK = /^\s*(?:[-*+]\s|\d+[.)]\s|#|$)/;
const TEST = /`[^`]*`|(?:(?<![\w-])test|测试)\**\s*[:：]\**\s*(?:(`+)(.+?)\1|(none|无)(?![\p{L}\p{N}]))/giu;

const NUMBER = /^\**(T?\d+(?:\.\d+)*[a-z]?)(?![\w-])/i;
const FILES = /(?:(?<![\w-])(?:files?|writes)|文件)\**\s*[:：]\**\s*((?:`[^`]+`(?:[\s,，、;；和]|and\b)*)+)/i;
const AFTER =
  /(?:(?<![\w-])(?:after|depends on)|依赖)\**\s*[:：]\**\s*((?:`?T?\d+(?:\.\d+)*[a-z]?\b`?[\s,，、]*)+|none|无)/i;

/** The source's lines with examples and comments blanked, so that every other character keeps its place. */
function visibleLines(source: string): string[] {
  const blank = (text: string, _fence?: string, span?: string): string => (span ? text : text.replace(/[^\n]/g, ' '));
  return source
    .replace(/^\ufeff|\u00a0/g, ' ')
    .replace(EXAMPLES, blank)
    .split('\n');
}

function boxIn(line = ''): { at: number; mark: string; text: string } | undefined {
  const [, opening, mark = '', rest = ''] = BOXES.map((box) => line.match(box)).find(Boolean) ?? [];
  // With nothing in them, brackets may be code or a link.
  const isOther = !mark && (!/[-*+\d]/.test(opening ?? '') || /^[([]/.test(rest));
  return opening === undefined || isOther ? undefined : { at: opening.length, mark, text: rest.trim() };
}

export function parseTasks(source: string): Task[] {
  const lines = visibleLines(source);
  return lines.flatMap((line, index): Task[] => {
    const box = boxIn(line);
    if (!box) return [];
    const { mark, text } = box;
    const whole = [text, ...continuation(lines, index)]
      .map((part) => part.trim())
      .join(' ')
      .trim();
    const id = text.match(NUMBER)?.[1]?.toLowerCase() ?? `task-${sha256(text).slice(0, 6)}`;
    const files = whole
      .match(FILES)?.[1]
      ?.split('`')
      .filter((_, part) => part % 2);
    const waits = whole.match(AFTER)?.[1]?.toLowerCase();
    const after = waits === undefined ? undefined : (waits.match(/t?\d+(?:\.\d+)*[a-z]?/g) ?? []);
    return [
      {
        id,
        text,
        whole,
        line: index + 1,
        done: TICK.test(mark),
        test: testIn(whole),
        ...(files && { files }),
        ...(after && { after }),
      },
    ];
  });
}

/** The source with the boxes that `isChosen` picks ticked or opened, and every other byte as it was. */
function withMarks(source: string, isDone: boolean, isChosen: (line: number) => boolean): string {
  const visible = visibleLines(source);
  const lines = source.split('\n').map((line, index) => {
    const box = isChosen(index + 1) && boxIn(visible[index]);
    if (!box || TICK.test(box.mark) === isDone) return line;
    const [open, done] = /[☐☑☒]/.test(box.mark) ? '☐☑' : ' x';
    return line.slice(0, box.at) + (isDone ? done : open) + line.slice(box.at + box.mark.length);
  });
  return lines.join('\n');
}

/** The source with every task open, so that progress is no change to it. */
export const untick = (source: string): string => withMarks(source, false, () => true);

export function tick(source: string, id: string): string {
  const task = parseTasks(source).find((each) => each.id === id);
  return withMarks(source, true, (line) => line === task?.line);
}

/** The lines that are wrapped or indented under a task, up to the next task. */
function continuation(lines: readonly string[], index: number): string[] {
  const indent = lines[index]?.search(/\S/) ?? 0;
  let end = index + 1;
  for (let next = lines[end]; next !== undefined && !boxIn(next); next = lines[++end]) {
    const wrapped = lines[end - 1]?.trim() && !NEW_BLOCK.test(next);
    if (next.trim() && next.search(/\S/) <= indent && !wrapped) break;
  }
  return lines.slice(index + 1, end);
}

/** The last mention counts, because a task may begin "Write the test: `a.test.ts`". */
function testIn(text: string): Task['test'] {
  const mention = [...text.matchAll(TEST)]
    .filter(([, , command, none]) => (command?.trim() && couldBeCommand(command.trim())) || none)
    .at(-1);
  return mention && (mention[2]?.trim() ?? null);
}
