import { byteOrderMarkOf, lineEndOf } from '../../documents/line-ends.ts';
import { type Line, readLines } from '../../documents/lines.ts';
import { isGap, requirementsIn, sectionsNamed, splitGap, textOf } from '../../documents/openspec-parts.ts';

/** A requirement, or the opening of their section, and what stands between it and the next. */
type Piece = ReturnType<typeof splitGap>;

const BLANK: Line = { text: '', ending: '', line: 0, fence: 0 };
const isBlank = ({ text }: Line): boolean => !text.trim();
/** A line from OpenSpec's text takes the ending of the file that it goes into. */
const fresh = (lines: readonly Line[]): Line[] => lines.map((line) => ({ ...line, ending: '' }));
const trimmed = (lines: readonly Line[]): Line[] => lines.slice(0, lines.findLastIndex((line) => !isBlank(line)) + 1);
/** A gap goes with the requirement that it set apart, unless it holds a comment. */
const leftOf = (gap: Line[]): Line[] => (gap.some(({ text }) => text.includes('<!--')) ? gap : []);

/**
 * The original spec with the requirements of OpenSpec's reformatted result, and every other byte as it was.
 * `names` says what each of the original's requirements is called in that result.
 */
export function splice(original: string, merged: string, names: readonly string[]): string {
  const lines = readLines(original);
  const [section] = sectionsNamed(lines, 'requirements');
  const old = requirementsIn(section);
  const results = requirementsIn(sectionsNamed(readLines(merged), 'requirements')[0]);
  const start = section ? section.line - 1 : lines.length;
  const end = start + (section?.lines.length ?? 0);
  const heading = [BLANK, { ...BLANK, text: '## Requirements' }];
  const opening = splitGap(section ? lines.slice(start, old[0] ? old[0].line - 1 : end) : heading);

  const byName = new Map(results.toReversed().map((result) => [result.name, result]));
  const pieces: Piece[] = [opening];
  let lastGap = opening.gap;
  for (const [index, requirement] of old.entries()) {
    const piece = splitGap(requirement.lines);
    const result = byName.get(names[index] ?? '');
    lastGap = piece.gap;
    if (result) pieces.push(revise(piece, splitGap(result.lines), result.name !== requirement.name));
    else if (index < old.length - 1) pieces.push({ body: [], gap: leftOf(piece.gap) });
  }
  // The gap that closed the section still closes it.
  const last = pieces.findLast(({ body }) => body.length) ?? opening;
  last.gap = last.gap === lastGap ? [] : leftOf(last.gap);
  const known = new Set(names);
  const added = results.filter(({ name }) => !known.has(name)).flatMap((each) => [BLANK, ...trimmed(each.lines)]);
  const middle = [...pieces.flatMap(({ body, gap }) => [...body, ...gap]), ...fresh(added), ...lastGap];
  return write([...lines.slice(0, start), ...middle, ...lines.slice(end)], original);
}

function revise(old: Piece, result: Piece, isRenamed: boolean): Piece {
  const heading = isRenamed ? fresh(result.body.slice(0, 1)) : old.body.slice(0, 1);
  const [before, after] = [old.body.slice(1), result.body.slice(1)];
  const isKnown = (line: Line): boolean => old.gap.some(({ text }) => text.trim() === line.text.trim());
  const more = trimmed(result.gap.filter((line) => isBlank(line) || !isKnown(line)));
  const body = [...heading, ...(collapsed(before) === collapsed(after) ? before : fresh(after)), ...fresh(more)];
  return { body, gap: old.gap };
}

/** The text as OpenSpec writes it: one blank line for many, and no space at the end. */
function collapsed(lines: readonly Line[]): string {
  return textOf(lines.filter(({ text, fence }, index) => text || fence || lines[index - 1]?.text !== '')).trimEnd();
}

function write(lines: readonly Line[], original: string): string {
  const usual = lineEndOf(original);
  const text = lines.map((line) => line.text + (line.ending || usual)).join('');
  return byteOrderMarkOf(original) + (/[\r\n]$/.test(original) ? text : text.replace(/\r?\n$/, ''));
}

/** Whether two specs have the same lines, apart from spacing, rules and comments that stand alone. */
export function saySame(one: string, other: string): boolean {
  const says = (text: string): string =>
    textOf(readLines(text).filter((line) => !isGap(line))).replace(/[^\S\n]+$/gm, '');
  return says(one) === says(other);
}
