import type { Finding } from '../engine/finding.ts';

// What a parser is never given. Its memory grows with a text's parts, and not with its size. The counts keep
// a command within a heap of 1 GB, as test/faults/memory.test.ts shows for the worst shapes.

/** JSON that is edited in place is held as a tree, with the position of every value. */
export const MOST_PARTS = { markdown: 1_500_000, yaml: 1_500_000, json: 2_000_000, editedJson: 200_000 };
/** What can open a block, a cell, a link or a collection costs as much as this many other marks. */
const HEAVY = 3;
const JSON_DEPTH = 100;
export const YAML_DEPTH = 50;
/** What a YAML file's aliases may add, in values and characters. */
const ALIAS_GROWTH = 1_000_000;
/** The Markdown parser silently drops the rest of a document at 100 levels, and each level takes a column. */
const DEEPEST_COLUMN = 90;
/** A long start of a line, up to the last list or quote mark that has text after it. A drawn line or arrow is neither. */
const NESTED = /^(?=[ \t>*+\d.)-]{20})(?:[ \t]{0,400}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){1,200}(?![ \t>*+-]*$)/gmu;

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;
const tooDeep = (limit: number, line: number): Finding => ({ id: 'nested-too-deep', params: { limit }, line });
const tooMany = (limit: number): Finding => ({ id: 'too-many-parts', params: { limit } });

/** A mark that the pattern's group captures is a heavy one. */
function excessOf(text: string, marks: RegExp, limit: number): Finding | null {
  if (text.length * HEAVY <= limit) return null;
  let count = 0;
  for (const [, heavy] of text.matchAll(marks)) {
    count += heavy ? HEAVY : 1;
    if (count > limit) return tooMany(limit);
  }
  return null;
}

export function markdownExcess(text: string): Finding | null {
  const excess = excessOf(
    text,
    /(\r\n?|[\n|｜[<>]|(?:(?<![^\s>])[-+*]|(?<=\d)[.)])[ \t\u00a0])|[*_~`&\\]/g,
    MOST_PARTS.markdown,
  );
  if (excess) return excess;
  for (const { 0: start, index } of text.matchAll(NESTED))
    if (start.replaceAll('\t', '    ').length > DEEPEST_COLUMN) return tooDeep(DEEPEST_COLUMN / 2, lineAt(text, index));
  return null;
}

export const yamlExcess = (text: string): Finding | null =>
  excessOf(text, /([[{])|\r\n?|[\n,]|[-?] /g, MOST_PARTS.yaml);

/** Aliases cost nothing until the data is walked, when a few lines can stand for gigabytes, or for themselves. */
export function aliasExcess(data: unknown, text: string): Finding | null {
  let left = 2 * text.length + ALIAS_GROWTH;
  const fits = (value: unknown, depth: number): boolean => {
    left -= typeof value === 'string' ? value.length + 1 : 1;
    if (left < 0 || depth > 2 * YAML_DEPTH) return false;
    if (!value || typeof value !== 'object') return true;
    return (Array.isArray(value) ? value : Object.entries(value).flat()).every((each) => fits(each, depth + 1));
  };
  return !text.includes('*') || fits(data, 0) ? null : { id: 'aliases-too-large' };
}

export function jsonExcess(text: string, limit = MOST_PARTS.json): Finding | null {
  for (let at = 0, depth = 0, parts = 0; at < text.length; at++) {
    const sign = text[at];
    if (sign === '"') at = endOfString(text, at);
    else if (sign === ']' || sign === '}') depth--;
    else if (sign === '[' || sign === '{' || sign === ',') {
      if (sign !== ',' && ++depth > JSON_DEPTH) return tooDeep(JSON_DEPTH, lineAt(text, at));
      if (++parts > limit) return tooMany(limit);
    }
  }
  return null;
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let slashes = 0;
    while (text[end - slashes - 1] === '\\') slashes++;
    if (slashes % 2 === 0) return end;
  }
  return text.length;
}
