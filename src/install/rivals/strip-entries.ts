import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { isRefusal, type Refusal, refuse } from '../../engine/finding.ts';
import { entriesOf } from '../read-user-plugin.ts';
import { findBlock } from '../rule-block.ts';
import type { Trace } from './find.ts';
import { BRIDGE, RIVALS } from './layouts.ts';

/** A file of the user's without an older tool's entries. Null when it held nothing else. */
export function stripEntries({ tool, kind, path }: Trace, text: string): string | null | Refusal {
  const rivals = RIVALS.filter(({ name }) => name === tool);
  if (kind === 'bridge') {
    const rest = withoutBlock(text, BRIDGE.marks);
    // dsh does not start when the file is no list.
    return !entriesOf(rest) && entriesOf(`${rest}[]\n`) ? `${rest}[]\n` : rest;
  }
  if (kind === 'block') {
    const rest = rivals.flatMap(({ blocks }) => blocks).reduce(withoutBlock, text);
    return rest.trim() ? rest : null;
  }
  return rivals.reduce<string | Refusal>(
    (rest, { hook }) => (isRefusal(rest) ? rest : withoutHooks(rest, hook, path)),
    text,
  );
}

function withoutBlock(text: string, marks: readonly [string, string]): string {
  const found = findBlock(text, marks);
  if (!found) return text;
  const after = found.after.replace(/^\r?\n/, '');
  return withoutBlock((after ? found.before : found.before.replace(/(?<=\n)\r?\n$/, '')) + after, marks);
}

function withoutHooks(text: string, hook: RegExp, path: string): string | Refusal {
  const errors: ParseError[] = [];
  const tree = parseTree(text.replace(/^\ufeff/, ' '), errors, { allowTrailingComma: true });
  if (errors[0]) {
    const line = text.slice(0, errors[0].offset).split('\n').length;
    return refuse('gate', { id: 'json-invalid', params: { reason: printParseErrorCode(errors[0].error) }, path, line });
  }
  const hooks = tree && member(tree, 'hooks');
  const entry = hooks && entryCalling(hooks, hook);
  return entry ? withoutHooks(withoutItem(text, entry), hook, path) : text;
}

const member = (object: Node, key: string): Node | undefined =>
  object.children?.find(({ children }) => children?.[0]?.value === key)?.children?.[1];

/** The first handler that calls the hook, or its group when that has no other. */
function entryCalling(node: Node, hook: RegExp): Node | undefined {
  const names = (value?: Node): boolean =>
    typeof value?.value === 'string' ? hook.test(value.value) : !!value?.children?.some(names);
  const isItem = node.type === 'object' && node.parent?.type === 'array';
  if (isItem && !member(node, 'hooks') && names(node)) {
    const group = node.parent?.parent?.parent;
    return node.parent?.children?.length === 1 && group?.parent?.type === 'array' ? group : node;
  }
  return node.children?.map((child) => entryCalling(child, hook)).find(Boolean);
}

/** Takes out a list's item and one comma. The library's own removal would take the comments around it too. */
function withoutItem(text: string, item: Node): string {
  const commaAfter = ({ offset, length }: Node): number => {
    const scanner = createScanner(text, true);
    scanner.setPosition(offset + length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : -1;
  };
  const siblings = item.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(item) - 1];
  const comma = commaAfter(item) < 0 && previous ? commaAfter(previous) : commaAfter(item);
  const piece = (from: number, to = text.length): string =>
    comma >= from && comma < to ? text.slice(from, comma) + text.slice(comma + 1, to) : text.slice(from, to);
  const [before, after] = [piece(0, item.offset), piece(item.offset + item.length)];
  return (/^[ \t]*\r?\n/.test(after) ? before.replace(/\r?\n[ \t]*$/, '') : before) + after;
}
