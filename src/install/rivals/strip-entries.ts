import type { Node } from 'jsonc-parser';
import { withoutMarkedBlock } from '../../documents/marked-block.ts';
import { isRefusal, type Refusal } from '../../engine/finding.ts';
import { treeOf, withoutMember } from '../edit-json.ts';
import { entriesOf } from '../read-user-plugin.ts';
import { parseSettings } from '../register-hook.ts';
import type { Trace } from './find.ts';
import { BRIDGE, RIVALS } from './layouts.ts';

/** A file of the user's without an older tool's entries. Null when it held nothing else. */
export function stripEntries({ tool, kind, path }: Trace, text: string): string | null | Refusal {
  const rivals = RIVALS.filter(({ name }) => name === tool);
  if (kind === 'bridge') {
    const rest = withoutMarkedBlock(text, BRIDGE.marks);
    // dsh does not start when the file is no list.
    return !entriesOf(rest) && entriesOf(`${rest}[]\n`) ? `${rest}[]\n` : rest;
  }
  if (kind === 'block') {
    const rest = rivals.flatMap(({ blocks }) => blocks).reduce((left, marks) => withoutMarkedBlock(left, marks), text);
    return rest.trim() ? rest : null;
  }
  return rivals.reduce<string | Refusal>(
    (rest, { hook }) => (isRefusal(rest) ? rest : withoutHooks(rest, hook, path)),
    text,
  );
}

function withoutHooks(text: string, hook: RegExp, path: string): string | Refusal {
  // A space keeps the offsets that a byte order mark would give.
  const json = text.replace(/^\ufeff/, ' ');
  const parsed = parseSettings(path, json);
  if (isRefusal(parsed)) return parsed;
  const tree = treeOf(json);
  const hooks = tree && member(tree, 'hooks');
  const entry = hooks && entryCalling(hooks, hook);
  return entry?.parent ? withoutHooks(withoutMember(text, entry.parent, entry), hook, path) : text;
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
