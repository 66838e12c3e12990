import {
  findNodeAtLocation,
  getNodePath,
  getNodeValue,
  type JSONPath,
  type Node,
  type ParseError,
  parse,
  printParseErrorCode,
} from 'jsonc-parser';
import * as v from 'valibot';
import { conform, mapping } from '../documents/conform.ts';
import { jsonExcess, MOST_PARTS } from '../documents/limits.ts';
import { byteOrderMarkOf, inLineEndsOf, lineEndOf } from '../documents/line-ends.ts';
import { conflictIn } from '../documents/merge-conflict.ts';
import { digest } from '../engine/digest.ts';
import { isRefusal, type Refusal, refuse } from '../engine/finding.ts';
import { callsHook } from '../hosts/hook-call.ts';
import type { HookSettings } from '../hosts/platform.ts';
import { insideOf, treeOf, withInside, withMember, withoutMember, withReplaced } from './edit-json.ts';
import type { Edit } from './owned.ts';

const entry = mapping({ hooks: v.optional(v.array(v.unknown())) });
/** Whether a text calls the hook in question, which is Comet's own unless a bundle's is meant. */
type Calls = (text: string) => boolean;
const entryThat =
  (calls: Calls) =>
  (node: Node): boolean =>
    calls(JSON.stringify(getNodeValue(node)));

function nodeAt(text: string, at: JSONPath): Node | undefined {
  const tree = treeOf(text);
  return tree && findNodeAtLocation(tree, at);
}

function parseSettings(path: string, text: string): { data: unknown } | Refusal {
  const fault = conflictIn(text) ?? jsonExcess(text, MOST_PARTS.editedJson);
  if (fault) return refuse('gate', { ...fault, path });
  const errors: ParseError[] = [];
  const data: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors[0]) return { data };
  const line = text.slice(0, errors[0].offset).split('\n').length;
  return refuse('gate', { id: 'json-invalid', params: { reason: printParseErrorCode(errors[0].error) }, path, line });
}

/** After the comments, unless the last has no line end to keep the object out of it. */
function withEmptyObject(comments: string): string {
  const object = `{}${lineEndOf(comments)}`;
  return /\S[^\n]*$/.test(comments) ? object + comments : comments + object;
}

/** A settings file with Comet's hook on each event. Everything else keeps its bytes. `edit` learns how to undo it. */
export function registerHook(
  { path, entries, defaults = {}, nested }: HookSettings,
  original: string | null,
  command: string,
  edit: Edit = {},
  calls: Calls = callsHook,
): string | Refusal {
  const isOurs = entryThat(calls);
  const mark = byteOrderMarkOf(original ?? '');
  const saved = original?.slice(mark.length) ?? '';
  const parsed = parseSettings(path, saved);
  if (isRefusal(parsed)) return parsed;
  const isBlank = parsed.data === undefined;
  let text = isBlank ? withEmptyObject(saved) : saved;
  const wanted = entries(command);
  const table = mapping(Object.fromEntries(Object.keys(wanted).map((event) => [event, v.optional(v.array(entry))])));
  const locate = () => ({ path, line: 1 });
  const settings = conform(
    mapping({ hooks: v.optional(nested ? mapping({}) : table, {}) }),
    isBlank ? {} : parsed.data,
    locate,
  );
  if (isRefusal(settings)) return settings;
  const { hooks } = settings.value;
  const events = conform(table, nested ? (hooks[nested.key] ?? {}) : hooks, locate);
  if (isRefusal(events)) return events;
  const top = nested ? ['hooks', nested.key] : ['hooks'];

  /** Sets a key that is missing, or with -1 as the last step appends to a list. */
  const add = (at: JSONPath, value: unknown): void => {
    const [parent, step] = [at.slice(0, -1), at.at(-1)];
    const key = typeof step === 'string' ? step : undefined;
    const container = nodeAt(text, parent);
    if (container && !isBlank && !insideOf(text, container).trim())
      edit.empty = { ...edit.empty, [parent.join('/')]: insideOf(text, container) };
    if (container) text = withMember(text, container, value, key);
    else add(parent, key === undefined ? [value] : { [key]: value });
  };
  const required = [
    ...Object.entries(defaults).map(([key, value]) => ({ at: [key], value })),
    ...Object.entries(nested?.defaults ?? {}).map(([key, value]) => ({ at: ['hooks', key], value })),
  ];
  for (const { at, value } of required.filter((key) => !nodeAt(text, key.at))) {
    add(at, value);
    edit.added = [...new Set([...(edit.added ?? []), at.join('/')])];
  }
  for (const [event, ours] of Object.entries(wanted)) {
    const present = nodeAt(text, [...top, event])?.children?.find(isOurs);
    const group = present && findNodeAtLocation(present, ['hooks']);
    const shared = group?.children?.length === 1 ? undefined : group?.children?.find(isOurs);
    // A group that the user has added to stays theirs, and Comet's hook moves to one of its own.
    if (group && shared) text = withoutMember(text, group, shared);
    if (!present || shared) add([...top, event, -1], ours);
    else if (digest(getNodeValue(present)) !== digest(ours)) text = withReplaced(text, present, ours);
  }
  return mark + text;
}

/** The same file without Comet's hook, and without what `edit` shows was there only to hold it. */
export function unregisterHook(
  path: string,
  current: string,
  edit: Edit | null,
  calls: Calls = callsHook,
): string | Refusal {
  const mark = byteOrderMarkOf(current);
  let text = current.slice(mark.length);
  if (!calls(text)) return current;
  const parsed = parseSettings(path, text);
  if (isRefusal(parsed)) return parsed;

  const remove = (at: JSONPath): void => {
    const node = nodeAt(text, at);
    const member = node?.parent?.type === 'property' ? node.parent : node;
    if (!member) return;
    if (!member.parent) {
      text = text.slice(0, member.offset) + text.slice(member.offset + member.length).replace(/^\r?\n/, '');
      return;
    }
    text = withoutMember(text, member.parent, member);
    const parent = at.slice(0, -1);
    const container = nodeAt(text, parent);
    if (!edit || !container || insideOf(text, container).trim()) return;
    const found = edit.empty?.[parent.join('/')];
    if (found === undefined) remove(parent);
    // A clone may have other line ends than the machine that made the record.
    else text = withInside(text, container, inLineEndsOf(current, found));
  };
  for (let ours = entryIn(nodeAt(text, ['hooks']), calls); ours; ours = entryIn(nodeAt(text, ['hooks']), calls))
    remove(getNodePath(ours));
  // In a file that Comet began, hooks that the user has added since still need the keys that the host requires.
  if (edit?.existed || !holdsList(nodeAt(text, ['hooks']))) for (const key of edit?.added ?? []) remove(key.split('/'));
  return mark + text;
}

const holdsList = (node: Node | undefined): boolean =>
  node?.type === 'array' || Boolean(node?.children?.some(holdsList));

/** The first list element that calls Comet's hook: a command, or its whole group when it is alone in one. */
function entryIn(node: Node | undefined, calls: Calls): Node | undefined {
  if (node?.type !== 'array') return node?.children?.map((child) => entryIn(child, calls)).find(Boolean);
  const element = node.children?.find(entryThat(calls));
  const group = element && findNodeAtLocation(element, ['hooks']);
  return group?.children && group.children.length > 1 ? entryIn(group, calls) : element;
}
