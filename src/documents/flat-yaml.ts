import { dump, EVENT_ID, getScalarValue, loadAll, parseEvents, SCALAR_STYLE } from 'js-yaml';
import { byteOrderMarkOf, lineEndOf } from './line-ends.ts';

type Value = string | number | boolean | null;
type YamlEvent = ReturnType<typeof parseEvents>[number];

interface Entry {
  key: string;
  start: number;
  /** Just after the key's colon. */
  colon: number;
  value: YamlEvent;
}

/** Sets top-level keys of a valid YAML mapping, and keeps every other byte. New keys go last. Of a repeated key, the last counts. */
export function withValues(yamlText: string, values: Record<string, Value>): string {
  const bom = byteOrderMarkOf(yamlText);
  let text = yamlText.slice(bom.length);
  const current = (loadAll(text, { json: true }).find((document) => document !== null) ?? {}) as Record<
    string,
    unknown
  >;
  for (const [key, value] of Object.entries(values)) {
    if (current[key] !== value) text = withValue(text, key, value);
  }
  return bom + text;
}

/** The same for the keys of a mapping one level down, which is made when there is none. */
export function withValuesUnder(yamlText: string, key: string, values: Record<string, Value>): string {
  const bom = byteOrderMarkOf(yamlText);
  const text = yamlText.slice(bom.length);
  const { entries } = topLevel(text);
  const index = entries.findLastIndex((entry) => entry.key === key);
  const entry = entries[index];
  if (!entry) return withValuesUnder(bom + withValue(text, key, null), key, values);
  const [from, to] = valueRange(text, entry, entries[index + 1]?.start ?? documentEnd(text));
  const isMapping = entry.value.type === EVENT_ID.MAPPING;
  const written = isMapping ? withValues(text.slice(from, to), values).trimEnd() : JSON.stringify(values);
  return `${bom}${text.slice(0, from)}${!isMapping && from === entry.colon ? ' ' : ''}${written}${text.slice(to)}`;
}

/** Adds plain words to the top-level list that holds `present`, and keeps every other byte. */
export function withListEntries(yamlText: string, key: string, present: readonly string[], added: string[]): string {
  if (!added.length) return yamlText;
  const bom = byteOrderMarkOf(yamlText);
  const text = yamlText.slice(bom.length);
  const list = topLevel(text).entries.findLast((entry) => entry.key === key)?.value;
  const events = [...parseEvents(text, {})];
  const start = events.findIndex(
    (event) => event.type === EVENT_ID.SEQUENCE && list?.type === event.type && event.start === list.start,
  );
  const last = start < 0 ? undefined : events[start + present.length];
  if (list?.type !== EVENT_ID.SEQUENCE || last?.type !== EVENT_ID.SCALAR)
    return bom + withValue(text, key, [...present, ...added]);
  const isFlow = text[list.start] === '[';
  const end = last.valueEnd + (text.slice(last.valueEnd).match(isFlow ? /^['"]?/ : /^.*/)?.[0].length ?? 0);
  const dash = text.slice(0, last.valueStart).match(/(\r?\n *-)\s+['"]?$/)?.[1];
  return bom + text.slice(0, end) + added.map((word) => `${isFlow ? ',' : dash} ${word}`).join('') + text.slice(end);
}

function withValue(text: string, key: string, value: Value | string[]): string {
  const { entries, brace } = topLevel(text);
  const index = entries.findLastIndex((entry) => entry.key === key);
  const entry = entries[index];
  const written = brace === null ? scalar(value) : JSON.stringify(value);
  if (entry) {
    const [from, to] = valueRange(text, entry, entries[index + 1]?.start ?? documentEnd(text));
    return `${text.slice(0, from)}${from === entry.colon ? ' ' : ''}${written}${text.slice(to)}`;
  }
  if (brace !== null) {
    const added = `${JSON.stringify(key)}: ${written}${entries.length ? ', ' : ''}`;
    return text.slice(0, brace + 1) + added + text.slice(brace + 1);
  }
  const eol = lineEndOf(text);
  const before = text.slice(0, documentEnd(text));
  const indent = text.slice(0, entries[0]?.start ?? 0).match(/(?:^|\n)( *)['"]?$/)?.[1] ?? '';
  const line = `${indent}${scalar(key)}: ${written}${eol}`;
  return `${before}${!before || before.endsWith('\n') ? '' : eol}${line}${text.slice(before.length)}`;
}

/** A value on one line, quoted only where it must be. */
function scalar(value: Value | string[]): string {
  const dumped = dump(value, { lineWidth: -1, flowLevel: Array.isArray(value) ? 0 : -1 }).replace(/\n$/, '');
  return dumped.includes('\n') ? JSON.stringify(value) : dumped;
}

function documentEnd(text: string): number {
  const last = topLevel(text).entries.at(-1)?.colon ?? text.length;
  const marker = text.slice(last).search(/\n(?:\.\.\.|---)(?:\s|$)/);
  return marker < 0 ? text.length : last + marker + 1;
}

/** Where the entry's value is written. `limit` is where whatever follows it starts. */
function valueRange(text: string, { colon, value }: Entry, limit: number): [number, number] {
  if (value.type === EVENT_ID.SCALAR) {
    if (value.valueStart < 0) return [colon, colon];
    if (value.style === SCALAR_STYLE.PLAIN) return [value.valueStart, value.valueEnd];
    if (value.style === SCALAR_STYLE.SINGLE_QUOTED || value.style === SCALAR_STYLE.DOUBLE_QUOTED) {
      return [value.valueStart - 1, value.valueEnd + 1];
    }
    return [colon, text.slice(0, value.valueEnd).trimEnd().length];
  }
  // A collection or an alias: its lines, but not the comments that lead up to the next key.
  const lines = text.slice(colon, limit).split('\n');
  while (lines.length > 1 && /^\s*(?:#.*\s*|['"])?$/.test(lines.at(-1) ?? '')) lines.pop();
  return [colon, colon + lines.join('\n').trimEnd().length];
}

/** The mapping's entries, and where its brace is if it is written as JSON is. */
function topLevel(text: string): { entries: Entry[]; brace: number | null } {
  const children: YamlEvent[] = [];
  let brace: number | null = null;
  let depth = 0;
  for (const event of parseEvents(text, {})) {
    if (depth === 1 && event.type === EVENT_ID.MAPPING && text[event.start] === '{') brace = event.start;
    if (event.type === EVENT_ID.POP) depth--;
    else if (depth === 2) children.push(event);
    if (event.type === EVENT_ID.DOCUMENT || 'start' in event) depth++;
  }
  const entries = children.flatMap((key, index): Entry[] => {
    const value = children[index + 1];
    if (index % 2 || !value || key.type !== EVENT_ID.SCALAR) return [];
    return [
      { key: getScalarValue(text, key), start: key.valueStart, colon: text.indexOf(':', key.valueEnd) + 1, value },
    ];
  });
  return { entries, brace };
}
