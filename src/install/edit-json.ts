// Each insertion here has an exact inverse, which jsonc-parser's own edits lack: they reformat the lines around them.

import { createScanner, type Node, parseTree } from 'jsonc-parser';
import { lineEndOf } from '../documents/line-ends.ts';

export const treeOf = (text: string): Node | undefined => parseTree(text, [], { allowTrailingComma: true });

const endOf = ({ offset, length }: Node): number => offset + length;
const indentAt = (text: string, offset: number): string =>
  text.slice(text.lastIndexOf('\n', offset) + 1).match(/^[ \t]*/)?.[0] ?? '';
const splice = (text: string, from: number, to: number, added = ''): string =>
  text.slice(0, from) + added + text.slice(to);

/** What lies between the brackets. */
export const insideOf = (text: string, container: Node): string =>
  text.slice(container.offset + 1, endOf(container) - 1);

export const withInside = (text: string, container: Node, inside: string): string =>
  splice(text, container.offset + 1, endOf(container) - 1, inside);

/** The commas and comments in a stretch that holds no value. */
function marksIn(text: string, from: number, to: number): { mark: string; end: number }[] {
  const stretch = text.slice(from, to);
  const scanner = createScanner(stretch, false);
  const marks = [];
  while (scanner.getPosition() < stretch.length) {
    scanner.scan();
    const mark = stretch.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (mark.trim()) marks.push({ mark, end: from + scanner.getPosition() });
  }
  return marks;
}

const unitOf = (text: string): string => text.match(/^[ \t]+(?=")/m)?.[0] ?? '  ';

const laidOut = (text: string, value: unknown, indent: string): string =>
  JSON.stringify(value, null, unitOf(text)).replaceAll('\n', lineEndOf(text) + indent);

export const withReplaced = (text: string, node: Node, value: unknown): string =>
  splice(text, node.offset, endOf(node), laidOut(text, value, indentAt(text, node.offset)));

/** Adds a last element to an array, or with a key a last property to an object. */
export function withMember(text: string, container: Node, value: unknown, key?: string): string {
  const last = container.children?.at(-1);
  const [from, close] = [last ? endOf(last) : container.offset + 1, endOf(container) - 1];
  const marks = marksIn(text, from, close);
  const outer = indentAt(text, container.offset);
  const startsLine = last && text.slice(container.offset, last.offset).includes('\n');
  const indent = startsLine ? indentAt(text, last.offset) : outer + unitOf(text);
  const name = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const member = lineEndOf(text) + indent + name + laidOut(text, value, indent);
  if (!last && !marks.length) return withInside(text, container, member + lineEndOf(text) + outer);
  const at = marks.at(-1)?.end ?? from;
  if (marks.some(({ mark }) => mark === ',')) return splice(text, at, at, `${member},`);
  return splice(splice(text, at, at, member), from, from, last ? ',' : '');
}

/** Takes out an element or a property with its comma, and leaves every comment around it. */
export function withoutMember(text: string, container: Node, member: Node): string {
  const siblings = container.children ?? [];
  const index = siblings.indexOf(member);
  const previous = siblings[index - 1];
  const from = previous ? endOf(previous) : container.offset + 1;
  const before = marksIn(text, from, member.offset);
  const after = marksIn(text, endOf(member), siblings[index + 1]?.offset ?? endOf(container) - 1);
  const [leading, trailing] = [before, after].map((marks) => marks.find(({ mark }) => mark === ',')?.end);
  const rest = trailing ? splice(text, trailing - 1, trailing) : text;
  // What follows on the same line must not be drawn up into a line comment.
  const needsBreak = before.at(-1)?.mark.startsWith('//') && !/^[ \t]*[\r\n]/.test(rest.slice(endOf(member)));
  const cut = splice(rest, needsBreak ? member.offset : (before.at(-1)?.end ?? from), endOf(member));
  return leading && !trailing ? splice(cut, leading - 1, leading) : cut;
}
